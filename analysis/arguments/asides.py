"""Find what is no part of an argument: headings, notes, citations, courtesies, introductions."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby

from analysis.arguments.cues import CLAIMS, Cue
from analysis.arguments.passage import Passage

LONGEST_HEADING = 30  # words
LONGEST_INTRODUCTION = 45
SHORTEST_FORMAL_LETTER = 15  # sentences; in a shorter one, a line in capitals is a shout


class Aside(Enum):
    HEADING = auto()
    APPARATUS = auto()  # a footnote, a citation, a letterhead, a running head
    COURTESY = auto()
    INTRODUCTION = auto()


_ENDS = re.compile(r"""[.!?…;,:] ["'”’)\]]* \d{0,3} $ | \b (?: and | or ) $""", re.X)
_OUTLINE = re.compile(r"(?:[IVX]{1,5}|[A-Z]|\d{1,2}(?:\.\d+)*)[.)]\s")
_BULLET = re.compile(r"(?:[^\w\s\"“(]|o)\s")
_WORD = re.compile(r"[^\W\d_]{4,}")
_NOTE_NUMBER = re.compile(r"""\[?(\d{1,3})\]?\s+(?=[A-Z"“\[(§]|\d+\s[A-Z]|http|www)""")
_LABEL = re.compile(
    r"""(?: (?: re | subject | attn | attention | cc | to | from | date | submitted \s (?:by|to)
              | enclosures? | sources? | references? ) \s? :
          | (?: submitted \s | sent \s )? (?: electronically \s )? via \s
          | docket \s (?: no | id | number ) | page \s \d+ )""",
    re.I | re.X,
)
_SIGNAL = re.compile(
    r"\W*(?:See(?:,| also| generally| e\.g| id| [A-Z\d])|Id\b\.?|Ibid|Cf\.|Accord\b)"
)
_SOURCE = re.compile(
    r"""§ | https?: | www\. | \b (?: et \s al | supra | C\.?F\.?R | U\.?S\.?C | Fed\. \s Reg | FR \s \d
        | F\.\s?(?: \dd | Supp ) | v\. | doi | pp?\. \s \d | page \s \d ) | (?: 19 | 20 ) \d\d \)""",
    re.X,
)
_URL = re.compile(r"(?:https?:|www\.)\S+")
_COURTESY = re.compile(
    r"""^ \W* (?: (?: again | finally | in \s closing ) ,? \s )? (?: many \s )? thanks? \b (?! \s (?:to|god) )
      | \b (?: to | i | we ) \s thank \s (?: you | the ) \b
      | \b (?: opportunity | chance ) \s to \s (?: \w+ \s ){0,3}?
        (?: comments? | input | feedback | respond | present | submit | voice | weigh ) \b
        (?<= \w ) (?! .* \b (?: before | denied | without ) \b )
      | \b appreciates? \s (?: your | the \s [\w']+ ) \s (?: time | consideration | attention | willingness )
      | \b looks? \s forward \s to \s (?: your | working | hearing | continu )
      | \b (?: hesitate | feel \s free ) \s to \s (?: contact | call | reach )
      | \b please \s (?: contact | reach \s out ) \b
      | ^ (?: if | should ) \s you \s have \s (?: \w+ \s ){0,2} questions""",
    re.I | re.X,
)
_INTRODUCTION = re.compile(
    r"""^ \W* (?: my \s name \s is
      | (?: (?: my \s \w+ \s and \s )? i | we ) (?: \s am | ['’]m | \s are | \s have \s been | ['’]ve \s been ) \s
        (?: (?: a | an | both ) \s (?! bit | little | lot ) | writing | submitting | commenting
          | responding | composed | residents | retired )
      | (?: (?: my \s \w+ \s and \s )? i | we ) \s (?: have \s )? (?: lived? | reside | write | represent ) \b
      | (?: comments \s submitted \s )? on \s behalf \s of | our \s members \s (?: include | are )
      | (?: these | our ) \s comments \s are \s organi[sz]ed )
    | \b (?: is | are ) \s (?: an? | the ) \s (?: \S+ \s ){0,6}
      (?: association | organi[sz]ation | non-?profit | coalition ) \s
      (?: of | that | which | with | representing | established | founded | dedicated )
    | \b submits? \s (?: these | this | the \s following ) \s comment
    | \b has \s (?: \w+ \s ){0,2} [\d,]+ \s (?: \S+ \s ){0,5} members \b""",
    re.I | re.X,
)
# An introduction or thanks may run on into a point, which must not be set aside with it.
_MAKES_POINT = re.compile(
    r"""\b (?: but | however | seen | witnessed | lost | danger\w* | unsafe | harm\w* | hurt\w*
        | depends? | rel(?:y|ies) | afford | affect\w* | impact\w* | problems? | only | risk\w* ) \b""",
    re.I | re.X,
)
_POINT_CUES = [Cue.REASON, Cue.FORECAST, Cue.NEGATION, Cue.BELIEF, Cue.CONCERN, *CLAIMS]
_STANDS = [Cue.POSITION, Cue.REQUEST, Cue.VERDICT, Cue.OUGHT]


def find_asides(passage: Passage, paragraphs: Sequence[int]) -> list[Aside | None]:
    """Why each sentence is an aside, or None."""
    formal = len(passage) >= SHORTEST_FORMAL_LETTER
    repeats = Counter(passage.sentences)
    found: list[Aside | None] = []
    for _, group in groupby(range(len(passage)), paragraphs.__getitem__):
        lines = list(group)
        if formal and _is_note(passage.sentences[lines[0]]):
            found += [Aside.APPARATUS] * len(lines)
            continue
        for at in lines:
            text = passage.sentences[at].strip()
            if len(lines) == 1 and len(passage) > 1 and _is_heading(passage, at, formal):
                found.append(
                    Aside.HEADING if repeats[passage.sentences[at]] < 3 else Aside.APPARATUS
                )
            elif _is_apparatus(text, bool(passage.cues[at, CLAIMS].any()), formal):
                found.append(Aside.APPARATUS)
            else:
                found.append(_pleasantry(passage, at))
    if None not in found:  # a slogan is no heading when nothing follows it
        return [None if aside is Aside.HEADING else aside for aside in found]
    return found


def is_preamble(sentence: str) -> bool:
    """Whether a sentence opens as thanks or as an introduction, whatever else it goes on to say."""
    return bool(_COURTESY.search(sentence) or _INTRODUCTION.search(sentence))


def _capitalised(text: str) -> float:
    """The share of the longer words that start with a capital."""
    words = _WORD.findall(_URL.sub("", text))
    return sum(word[0].isupper() for word in words) / len(words) if words else 1.0


def _is_note(opening: str) -> bool:
    """A footnote starts with a bare number, where an item of a list has a stop or a bracket."""
    return bool(_NOTE_NUMBER.match(opening)) and not (opening.isupper() and len(opening) > 40)


def _is_heading(passage: Passage, at: int, formal: bool) -> bool:
    text, count = passage.sentences[at].strip(), len(passage.words[at])
    if count > LONGEST_HEADING or _BULLET.match(text) or text.endswith("!"):
        return False
    titled = _capitalised(text) >= 0.75
    open_ended = not _ENDS.search(text)
    if not formal:
        claims = passage.cues[at, [*CLAIMS, Cue.NEGATION]].any()
        return titled and count <= 8 and not claims and (open_ended or text.endswith(":"))
    if passage.cues[at, [Cue.POSITION, Cue.REQUEST, Cue.PLEA]].any() and not _OUTLINE.match(text):
        return False
    if open_ended:
        return titled or (count <= 6 and text[:1].isupper())
    return titled and (text.endswith(":") or (bool(_OUTLINE.match(text)) and not text.isupper()))


def _is_apparatus(text: str, claims: bool, formal: bool) -> bool:
    if not any(map(str.isalpha, _URL.sub("", text))):
        return True
    if claims:
        return False
    if _LABEL.match(text) or (_SIGNAL.match(text) and any(map(str.isdigit, text))):
        return True
    prose = sum(word[0].islower() for word in _WORD.findall(_URL.sub("", text)))
    if _SOURCE.search(text) and (prose <= 1 or _capitalised(text) >= 0.7):
        return len(text) < 60 or not text.isupper()
    # What is left of a citation or a letterhead that was cut at its full stops.
    return formal and prose <= 1 and not text.endswith(("!", "?")) and _is_scrap(text)


def _is_scrap(text: str) -> bool:
    words = text.split()
    plain = sum(word.rstrip(".,").isalpha() and word.islower() for word in words)
    return len(words) == 1 or (plain <= len(words) // 5 and not (text.isupper() and len(words) > 4))


def _pleasantry(passage: Passage, at: int) -> Aside | None:
    text, cues = passage.sentences[at], passage.cues[at]
    if _COURTESY.search(text):
        stands = cues[_STANDS].any() and not text.lower().startswith("should you")
        pleads = cues[Cue.PLEA] and "contact" not in text and "reach" not in text
        return None if stands or pleads or _MAKES_POINT.search(text) else Aside.COURTESY
    if not _INTRODUCTION.search(text) or cues[_POINT_CUES].any() or _MAKES_POINT.search(text):
        return None
    return Aside.INTRODUCTION if len(passage.words[at]) <= LONGEST_INTRODUCTION else None
