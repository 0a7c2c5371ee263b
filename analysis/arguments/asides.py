"""Find what is no part of an argument: headings, notes, citations, courtesies, introductions."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby

from analysis.arguments.cues import CLAIMS, Cue
from analysis.arguments.passage import Passage, is_item
from analysis.courtesies import Shape, is_bare_name, shape_of
from analysis.sentences import fold

LONGEST_HEADING = 45  # words
LONGEST_INTRODUCTION = 70
SHORTEST_FORMAL_LETTER = 15  # sentences; in a shorter one, a line in capitals is a shout


class Aside(Enum):
    HEADING = auto()
    APPARATUS = auto()  # a footnote, a citation, a letterhead, a running head
    PLEASANTRY = auto()  # thanks, or who the writer is


_ENDS = re.compile(r"""[.!?…;,:] ["'”’)\]]* \d{0,3} $ | \b (?: and | or ) $""", re.X)
_OUTLINE = re.compile(r"(?:(?P<letter>[IVX]{1,5}|[A-Za-z])|\d{1,2}(?:\.\d+)*)[.)]\s")
_ANSWER = re.compile(r"(?:yes|no)\b(?:\W+[a-z]+)?\W*$", re.I)
_WORD = re.compile(r"[^\W\d_]{4,}")
_VERB = re.compile(r"\b(?:is|are|was|were|will|would|has|have|do|does|can|not|i|we)\b", re.I)
_NOTE_NUMBER = re.compile(r"""\[?\d{1,3}\]?\s+(?=[A-Z"“\[(§]|\d+\s[A-Z]|http|www)""")
_LABEL = re.compile(
    r"""(?: re | subject | attn | attention | cc | to | from | date | submitted \s (?:by|to)
          | enclosures? | sources? | references? ) \s? :
        | (?: submitted \s | sent \s )? (?: electronically \s )? via \s
        | (?: docket \s (?: no\.? | id | number | \# ) | page ) :? \s? [\w-]* \d \S* $""",
    re.I | re.X,
)
_SIGNAL = re.compile(r"\W*(?:See(?:,| also| generally| e\.g| id| [A-Z\d])|Id\b|Ibid|Cf\.|Accord\b)")
_SOURCE = re.compile(
    r"""§ | https?: | www\. | (?: 19 | 20 ) \d\d \)
        | \b (?: et \s al | supra | C\.?F\.?R | U\.?S\.?C \b
               | Fed\. \s Reg | FR \s \d | Id\.
               | F\.\s?(?: \dd | Supp ) | v\. | doi | pp?\. \s \d | page \s \d )""",
    re.X,
)
_URL = re.compile(r"(?<!\S)(?:\S{0,80}(?:https?:|www\.|\.(?:gov|com|org|edu|pdf)\b)|/)\S*")
_COURTESY = re.compile(
    r"""^ \W* (?: (?: again | finally | in \s closing ) ,? \s )? (?: many \s )?
        thanks? \b (?! \s (?: to | god | goodness ) )
      | \b (?: to | i | we ) \s thank \s (?: you | the ) \b
      | \b (?: appreciat\w+ | welcomes? | grateful | pleased ) \s (?: \w+ \s ){1,3}
        (?: opportunity | chance ) \b
      | \b appreciates? \s (?: your | the \s [\w'’]+ ) \s
        (?: time | consideration | attention | willingness )
      | \b looks? \s forward \s to \s (?: your | working | hearing | continu )
      | \b (?: hesitate | feel \s free ) \s to \s (?: contact | call | reach )
      | \b please \s (?: contact | reach \s out \s to ) (?: \s (?: me | us ) \b | : )
      | ^ (?: if | should ) \s you \s have \s (?: \w+ \s ){0,2} questions""",
    re.I | re.X,
)
_INTRODUCTION = re.compile(
    r"""^ \W* (?: my \s name \s is
      | (?: (?: my \s \w+ \s and \s )? i | we )
        (?: (?: \s am | ['’]m | \s are | (?: \s have | ['’]ve ) \s been ) \s
            (?: (?: an? | both ) \s (?! bit | little | lot ) | writing | submitting | commenting
              | responding | composed | residents | retired )
          | \s (?: have \s )? (?: lived? | resided? ) \s (?: in | on | at | near | here ) \b
          | \s (?: write | represent ) \b )
      | (?: comments \s submitted \s )? on \s behalf \s of | our \s members \s include
      | (?: these | our ) \s comments \s are \s organi[sz]ed )
    | \b (?: is | are ) \s (?: an? | the ) \s (?: \S+ \s ){0,6}
      (?: association | organi[sz]ation | non-?profit | coalition ) \s
      (?: of | that | which | with | representing | established | founded | dedicated )
    | \b submits? \s (?: these | this | the \s following ) \s comment
    | \b has \s (?: \w+ \s ){0,2} [\d,]+ \s (?: \S+ \s ){0,5} members \b""",
    re.I | re.X,
)
# Thanks or an introduction may run on into a point, which must not be set aside with it.
_TURN = re.compile(r"\b(?:but|however|although|though|while)\b", re.I)
_STAKE = re.compile(
    r"""\b (?: seen | witnessed | lost | danger\w* | unsafe | harm\w* | hurt\w* | depends? | know
        | rel(?:y|ies) | afford | affect\w* | impact\w* | problems? | only | risk\w* | will
        | would (?! \s like ) | wait\w* | support\w* | favor | proponent | opponent ) \b""",
    re.I | re.X,
)
_STANDS = [Cue.POSITION, Cue.REQUEST, Cue.VERDICT, Cue.CONCERN]
_POINTS = [Cue.REASON, Cue.NEGATION, Cue.BELIEF, Cue.CONCERN, *CLAIMS]
_PARTICULARS = (Shape.ADDRESS, Shape.DATE, Shape.OFFICE, Shape.SIGNER)


def find_asides(passage: Passage, paragraphs: Sequence[int]) -> list[Aside | None]:
    """Why each sentence is an aside, or None."""
    texts = passage.sentences
    formal = len(passage) >= SHORTEST_FORMAL_LETTER
    groups = [list(group) for _, group in groupby(range(len(texts)), paragraphs.__getitem__)]
    notes = _footnotes(texts, groups)
    shouted = sum(map(str.isupper, texts)) > len(texts) / 4
    repeats = Counter(texts)
    found: list[Aside | None] = []
    for lines in groups:
        alone = len(lines) == 1 and len(texts) > 1
        for at in lines:
            if lines[0] in notes or (0 < at == len(texts) - 1 and is_bare_name(texts[at])):
                found.append(Aside.APPARATUS)
            elif _ANSWER.match(texts[at]):  # to a question in the notice
                found.append(None)
            elif alone and _is_heading(passage, at, formal and not shouted):
                found.append(Aside.HEADING if repeats[texts[at]] < 3 else Aside.APPARATUS)
            elif _is_apparatus(passage, at, formal and not shouted):
                found.append(Aside.APPARATUS)
            else:
                found.append(Aside.PLEASANTRY if _is_pleasantry(passage, at) else None)
    if None not in found:  # a slogan is no heading when nothing follows it
        return [None if aside is Aside.HEADING else aside for aside in found]
    return found


def is_preamble(sentence: str) -> bool:
    """Whether a sentence is thanks or an introduction, whatever else it goes on to say."""
    return bool(_COURTESY.search(sentence) or _INTRODUCTION.search(sentence))


def _capitalised(text: str) -> float:
    """The share of the longer words that start with a capital."""
    words = _WORD.findall(_URL.sub("", text))
    return sum(word[0].isupper() for word in words) / len(words) if words else 1.0


def _footnotes(texts: Sequence[str], groups: list[list[int]]) -> set[int]:
    """The paragraphs that start with a bare number, unless too few cite a source to be notes."""
    numbered = [lines for lines in groups[1:] if _NOTE_NUMBER.match(texts[lines[0]])]
    citing = sum(any(_SOURCE.search(texts[at]) for at in lines) for lines in numbered)
    return {lines[0] for lines in numbered} if 4 * citing >= len(numbered) else set()


def _is_heading(passage: Passage, at: int, formal: bool) -> bool:
    text, count, cues = passage.sentences[at].strip(), len(passage.words[at]), passage.cues[at]
    if count > LONGEST_HEADING or is_item(text) or text.endswith("!"):
        return False
    titled = _capitalised(text) >= 0.75
    open_ended = not _ENDS.search(text)
    if not formal:
        states = cues[[*CLAIMS, Cue.NEGATION]].any() or _VERB.search(text)
        return titled and count <= 8 and not states and (open_ended or text.endswith(":"))
    outline = _OUTLINE.match(text)
    if cues[[Cue.POSITION, Cue.REQUEST, Cue.PLEA]].any() and not outline:
        return False
    if open_ended:
        return titled or (count <= 6 and text[:1].isupper()) or bool(outline and outline["letter"])
    return titled and (text.endswith(":") or text.isupper() or bool(outline))


def _is_apparatus(passage: Passage, at: int, formal: bool) -> bool:
    text = passage.sentences[at].strip()
    bare = _URL.sub("", text)
    if not any(map(str.isalpha, bare)):
        return True
    if passage.cues[at, CLAIMS].any():
        return False
    if _LABEL.match(text) or (_SIGNAL.match(text) and any(map(str.isdigit, text))):
        return True
    prose = sum(word[0].islower() for word in _WORD.findall(bare))
    if _SOURCE.search(text) and not text.isupper() and _capitalised(text) >= 0.7:
        return True
    if prose > 1 or _VERB.search(bare) or text.endswith(("!", "?")):
        return False
    if _SOURCE.search(text) or (len(passage) > 1 and shape_of(text, fold(text)) in _PARTICULARS):
        return True
    # What is left of a citation or a letterhead that was cut at its full stops.
    words = bare.split()
    plain = sum(word.rstrip(".,").isalpha() and word.islower() for word in words)
    scrap = len(words) == 1 or plain <= len(words) // 4
    return formal and scrap and not (text.isupper() and len(words) > 4)


def _is_pleasantry(passage: Passage, at: int) -> bool:
    text, cues = passage.sentences[at], passage.cues[at]
    if thanks := _COURTESY.search(text):
        offers_contact = re.search("contact|call|reach|questions", thanks[0])
        asks = cues[[Cue.OUGHT, Cue.PLEA, Cue.NEGATION]].any() and not offers_contact
        return not (asks or cues[_STANDS].any() or _TURN.search(text))
    return (
        bool(_INTRODUCTION.search(text))
        and len(passage.words[at]) <= LONGEST_INTRODUCTION
        and not (cues[_POINTS].any() or _TURN.search(text) or _STAKE.search(text))
    )
