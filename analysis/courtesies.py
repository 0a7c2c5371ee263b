"""Recognise what a letter holds besides its substance: greetings, signatures, "see attached".

Marking substance as a courtesy hides it from the analysts, so every rule here asks for positive
evidence, and what is in doubt stays in the body.
"""

import re
from enum import Enum, auto

from analysis.abbreviations import word_set
from analysis.boundaries import is_abbreviation

LONGEST_COURTESY = 120
LONGEST_POINTER = 250
MOST_NAME_WORDS = 12


class Shape(Enum):
    """What a sentence looks like when read alone. Its place in the letter decides its kind."""

    PROSE = auto()
    STUB = auto()
    SALUTATION = auto()
    CLOSING = auto()  # "Sincerely,"
    THANKS = auto()  # "Thank you.", which closes a letter only if no more prose follows
    SIGN_OFF = auto()  # a closing that needs no name after it: "Thanks, A Resident"
    ADDRESS = auto()  # also a telephone number or an e-mail address
    DATE = auto()
    OFFICE = auto()  # a name with a title or an organisation in it
    NAME = auto()  # a few capitalised words, so it may as well be a heading
    SIGNER = auto()  # "A boater, Port Sorrel"
    SCRAP = auto()  # a link, or a name that is not all capitalised


_PARTICLES = word_set("of the and for at on in de del la van von der bin da di & et al")
_OFFICES = word_set("""
    administration administrator admiral agency analyst assistant associate association attorney
    board branch bureau candidate capt captain center centers ceo chair chairman chairwoman chief
    citizen citizens city clerk coalition college commandant commander commission commissioner
    commissioners committee company congress congressman congresswoman coordinator corp corporation
    council counsel county department dept director district division docket dr engineer esq
    executive facility folks foundation founder friend friends gentlemen government governor
    group guard homeowner honorable inc institute ladies llc llp ltd ma'am madam madame manager
    mayor md member members mr mrs ms office officer officers official officials owner panel parent
    partner ph.d phd president professor regulator regulators representative representatives
    resident retired rn school secretary senator senators service services sir sirs society staff
    student team university voter
""")
_NAME_WORDS = _PARTICLES | _OFFICES | {"a", "or", "concerned"}
# Capitals do not make a name of "Keep Our Harbor Open" or "NO MANDATES".
_STATEMENT_WORDS = word_set("""
    i i'm we you your my our they their it it's its this that these is are was were be been has have
    does don't not no never yes can cannot can't must should would need needs please why how what
    if but because too very all stop keep save protect ban let leave vote say want think believe
    urge agree disagree support supports supporting supported supporter oppose opposes opposing
    opposed opposition object objection against favor approve approved reject deny extend withdraw
    allow build fix close open raise end make give take help hurt hurts harm harms kill kills
    bad good great wrong unsafe dangerous unfair terrible shame enough matter matters
    re subject regarding comment comments rule proposal ps p.s p.p.s note
""")
_DOCUMENTS = word_set("""
    comment comments file files letter letters document documents doc pdf response responses
    submission attachment attachments enclosure enclosures feedback statement testimony
    correspondence remarks recommendations input copy
""")
_POINTING_VERBS = word_set("see find refer review read accept")
_POINTER_WORDS = word_set("""
    attached attach attaching enclosed uploaded please pls kindly the a an our my s is are i we am
    have has been i've we've to for from of on in by as with and at behalf here herewith hereto
    below above this these your you will full complete detailed formal official written public
    following more further additional details detail information consideration submitted submit
    submitting provided contained included found can be also entire regarding
    re rfi request proposed rule docket notice word thank thanks
""")
_LONG_COURTESIES = ("dear", "to", "thank", "sincerely", "respectfully", "submitted")

_SALUTATION = re.compile(
    r"""
    (?: (?P<dear> dear ) \b
      | to \s+ (?: whom?(?:so)?(?:ever)? | those ) \s+ (?: (?:it|this) \s+ )? (?: m[a]?y \s+ )?
        (?: be \s+ )? concern(?:s|ed)? \b
      | (?: hello | hi | greetings | good \s+ (?:morning|afternoon|evening|day) ) (?![\w-])
        (?: \s+ (?: there | all | everyone ) \b )?
      | (?: ladies \s+ and \s+ gentlemen | gentlemen | sirs? | madam ) (?= \s* (?: [,:/] | $ ) )
      | (?P<to> to | attn | attention ) (?= : | \s+ the \s )
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ADDRESSEE_WORD = re.compile(r"[\s/]* (\(?\w[\w.'’)-]* | &) \s{0,2} ([,:;!]*)", re.VERBOSE)
_CLOSING = re.compile(
    r"""
    (?: (?P<thanks>
            (?: many \s )? thanks? (?: \s you )?
            (?: \s (?:very|so) \s much | \s again | \s a \s lot )?
            (?: \s for \s (?: your | the ) \s (?: time | consideration | attention )
                (?: \s and \s (?: time | consideration | attention ) )?
                (?: \s (?:to|in|on|of) \s (?:this|these|my|our) (?: \s (?:matter|comment)s? )? )?
            )?
          | (?: all \s the \s )? best (?= \s* (?: , | $ ) ) | cheers
        )
        (?: ,? \s (?: and | & ) \s (?: best \s )? regards )?
      | (?: (?: very | most | yours ) \s ){0,2}
        (?: sincerely | respectfully | cordially | truly \s yours | warmly | gratefully )
        (?: \s (?: yours | submitted ) )?
      | (?: very \s )? (?: truly \s )? yours (?: \s (?: very \s )? (?: truly | faithfully ) )?
      | (?: with \s )? (?: (?: best | kind | kindest | warm | warmest ) \s )? regards
      | best \s wishes | with \s (?: respect | gratitude | appreciation ) (?= \s* (?: , | $ ) )
      | (?: signed | submitted \s by ) (?= [,:] ) | v/r | /s/
    )
    (?!\w) (?P<pause> [\s,.!:;–—-]* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DEVICE = re.compile(
    r"""
    (?: sent \s from | get \s outlook \s for ) \s (?: my \s )? (?: \S+ \s ){0,4}
    (?: iphone | ipad | ios | android | (?:smart)?phone | device | blackberry | mail | windows ) \.?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DATE = re.compile(
    r"""
    (?: dated?: \s* )?
    (?: (?: \d{1,2} \s )? (?: jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec ) [a-z]{0,6} \.? \s
        (?: \d{1,2} (?: st|nd|rd|th )? ,? \s )? \d{4}
      | \d{1,4} [/-] \d{1,2} [/-] \d{2,4}
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"""
    \b [\w.+-]{1,40} @ [\w.-]+
    | \(? \b \d{3} \)? [\s.-]? \d{3} [\s.-] \d{4} \b
    | \b (?: [A-Z]{2} | [A-Z][a-z]+ | D\.C ) [.,]? \s+ \d{5} (?: -\d{4} )? $
    | , \s [A-Z]{2} $
    | \b (?i: p\.?\s?o\.? \s box | suite ) \s \d+
    | ^ \d{1,6} \s .{0,40} \b
      (?i: street | st | avenue | ave | road | rd | drive | dr | boulevard | blvd | lane | way ) \b
    """,
    re.VERBOSE,
)
_CONTACT_LABEL = re.compile(r"\b(?:e-?mail|phone|tel|cell|fax|mobile|office)\b", re.IGNORECASE)
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_WORD = re.compile(r"\w(?:[\w.'’-]*\w)?|&")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
# "A boater, Port Sorrel"
_ROLE_AND_PLACE = re.compile(r"[A-Z][\w-]*(?: [\w-]+){0,4},(?: [A-Z][\w.'’-]*){1,4}")
_SIGNER = re.compile(
    r"""
    An? (?: \s [a-z-]+ ){0,3} \s
    (?P<role> [a-z-]* (?: [eo]r | ee | ist | ian | man | hand | wife | [dir]ent | izen )
            | mechanic | nurse | veteran | captain | guide | pilot | mom | dad )
    , (?P<place> (?: \s [A-Z][\w.'’-]* ,? ){1,4} )
    """,
    re.VERBOSE,
)
_BARE_NAME = re.compile(r"[-–—~ ]*[A-Z][^\W\d]+(?:[ '’-](?:[A-Z]\.? )?[A-Z][^\W\d]+){1,2}")
# Words that pass a verdict, however much their line looks like a name.
_VERDICTS = word_set("""
    accident absurd awful best better big blunder crazy danger disaster disgrace error evil
    excellent fair first foolish forever free freedom get go horror huge idea insane job jobs joke
    just justice killer life lives loser madness mistake more nonsense now our over people plan
    power rights sad safe safety scam sick so stupid the total true unacceptable utter waste water
    well winner work worse worst
""")
_COMMON_ENDING = re.compile(r"(?:ous|ful|less|[st]ions?|ments?|ness|[ai]ble|ive|ity|[a-z]{5}ly)$")


def is_bare_name(line: str) -> bool:
    """Two or three capitalised words and no full stop. It is weak evidence, even on a last line."""
    if line.isupper() or not _BARE_NAME.fullmatch(line):
        return False
    return not any(_passes_verdict(word) or _COMMON_ENDING.search(word) for word in line.split())


def _passes_verdict(word: str) -> bool:
    return _makes_statement(word) or word.lower() in _VERDICTS


def _is_signer(line: str) -> bool:
    found = _SIGNER.fullmatch(line)
    if not found or line.endswith(".") or _passes_verdict(found["role"]):
        return False
    # In "A reminder, Mr. Secretary" the capitals are whom it speaks to.
    return _OFFICES.isdisjoint(set(_WORD.findall(found["place"].lower())) - {"city", "county"})


def shape_of(sentence: str, key: str) -> Shape:
    """`key` is the sentence folded to lower case and single spaces."""
    if _points_at_attachment(sentence, key) or not _LETTER_OR_DIGIT.search(key):
        return Shape.STUB
    if len(key) > LONGEST_COURTESY:
        return Shape.PROSE
    if key.count(" ") >= MOST_NAME_WORDS and not key.startswith(_LONG_COURTESIES):
        return Shape.PROSE
    if closing := _closing_shape(sentence):
        return closing
    if salutation_end(sentence) == len(sentence):
        return Shape.SALUTATION
    if key.count(" ") >= MOST_NAME_WORDS or key.endswith(("?", "!")):
        return Shape.PROSE
    if _DEVICE.fullmatch(key):
        return Shape.SIGN_OFF
    if _DATE.fullmatch(key):
        return Shape.DATE
    if _LINK.fullmatch(key):
        return Shape.SCRAP
    return _name_shape(sentence)


def is_courtesy_line(line: str) -> bool:
    """Whether a line is all salutation or closing, and so is no part of a wrapped paragraph."""
    if len(line) > LONGEST_COURTESY or (line[0].islower() and line[-1] == "."):
        return False
    return _closing_shape(line) is not None or salutation_end(line) == len(line)


def salutation_end(text: str) -> int:
    """Where the salutation that opens this text ends, or 0 if none does."""
    opener = _SALUTATION.match(text)
    if not opener:
        return 0
    at = opener.end()
    needs_addressee = bool(opener["dear"] or opener["to"])
    if opener["to"]:
        at += text.startswith(":", at)
    elif text[at : at + 1] in (",", ":", ";", "!", "."):
        return len(text) - len(text[at:].lstrip(",:;!."))
    if at == len(text):
        return 0 if needs_addressee else at
    first_pause = unknown_words = 0
    for count in range(2 * MOST_NAME_WORDS):
        found = _ADDRESSEE_WORD.match(text, at, LONGEST_COURTESY * 2)
        if not found:
            break
        word, pause = found.groups()
        lower = word.lower().rstrip(".")
        is_known = lower in _NAME_WORDS
        unknown_words += not is_known
        if _makes_statement(word) or (unknown_words > 2 and text[: found.end()].isupper()):
            break
        if word[0].islower() and not is_known and not (opener["dear"] and count == 0):
            break
        if at == first_pause and lower not in _OFFICES and lower != "and":
            break  # after a comma, only another addressee carries the salutation on
        at = found.end()
        if at == len(text) or ":" in pause:
            return at
        if pause and not opener["to"]:
            first_pause = first_pause or at
        if pause.strip(",") or (word.endswith(".") and not is_abbreviation(word[:-1])):
            break
    return first_pause


def _makes_statement(word: str) -> bool:
    return word != "IT" and word.lower().replace("’", "'").rstrip(".") in _STATEMENT_WORDS


def _closing_shape(sentence: str) -> Shape | None:
    closing = _CLOSING.match(sentence)
    if not closing:
        return None
    rest = sentence[closing.end() :]
    if not rest:
        return Shape.THANKS if closing["thanks"] and "," not in closing["pause"] else Shape.CLOSING
    if rest[0].islower() or rest.isupper() or _name_shape(rest) in (Shape.PROSE, Shape.SCRAP):
        return None
    return Shape.SIGN_OFF


def _name_shape(text: str) -> Shape:
    if _is_signer(text) and not any(map(_makes_statement, _WORD.findall(text))):
        return Shape.SIGNER
    if sum(word.isalpha() and word.islower() for word in set(text.split()) - _NAME_WORDS) > 2:
        return Shape.PROSE  # most sentences end here, before the slower tests
    words = _WORD.findall(text)
    if not words or any(map(_makes_statement, words)):
        return Shape.PROSE
    has_full_stop = text.endswith(".") and not is_abbreviation(words[-1])
    address = _ADDRESS.search(text)
    if address:
        words = _WORD.findall(_CONTACT_LABEL.sub("", _ADDRESS.sub("", text)))
    if lower_case := sum(word[0].islower() and word not in _NAME_WORDS for word in words):
        is_scrap = len(words) <= 2 if text.islower() else (len(words), lower_case) == (3, 1)
        is_scrap = is_scrap or bool(_ROLE_AND_PLACE.fullmatch(text))
        return Shape.SCRAP if is_scrap and not has_full_stop else Shape.PROSE
    if address:
        return Shape.ADDRESS
    # Capitals say nothing of a lone word, or of a line that has no other letters.
    if text.isupper() and len(words) > (1 if has_full_stop else 3):
        return Shape.PROSE
    if not _OFFICES.isdisjoint(word.lower() for word in words):
        return Shape.OFFICE
    return Shape.PROSE if has_full_stop and len(words) != 2 else Shape.NAME


def _points_at_attachment(sentence: str, key: str) -> bool:
    mentions = "attach" in key or "enclos" in key or "upload" in key
    if len(key) > LONGEST_POINTER or not (mentions or key.startswith(("see ", "please see "))):
        return False
    words = _WORD.findall(sentence.replace("’", "'"))
    lowered = [word.lower() for word in words]
    names_document = not _DOCUMENTS.isdisjoint(lowered)
    points = not _POINTING_VERBS.isdisjoint(lowered)
    if not (names_document or (mentions and points) or len(words) == 1):
        return False  # "We are attached to the river."
    known = _POINTER_WORDS | _DOCUMENTS | _POINTING_VERBS
    others = [word for word in words if word.lower() not in known]
    if not others:
        return True
    # The sender's name may be there too, if capitals set it apart from the rest.
    return (
        mentions
        and any(word.islower() and word not in _PARTICLES for word in words)
        and all(not word[0].islower() and not _makes_statement(word) for word in others)
    )
