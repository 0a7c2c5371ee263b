"""Part a concession from the clause that it qualifies. Light enough for the web process."""

import re
from typing import NamedTuple

SHORTEST_MAIN_CLAUSE = 3
SHORTEST_CONCESSION = 3  # words, with the conjunction

_MARKER = re.compile(r"\b(?:although|even\s+(?:though|if)|(?P<while>whil(?:e|st)))\b", re.I)
_LEAD_IN = re.compile(
    r"""\W* (?: (?: and | but | so | yet | however | also | now | further(?:more)? | moreover
                | finally | first | second | third | thus | therefore | additionally | indeed
                | lastly | in \s+ (?: addition | fact | short ) | for \s+ example | \d{1,2}
                ) \b \W* ){0,2}""",
    re.I | re.X,
)
# "While" mostly tells the time, so it needs a word of granting.
_GRANTS = re.compile(
    r"""\b(?: appreciat\w+ | underst(?:an|oo)d\w* | agree\w* | support\w* | recogni[sz]e\w*
        | acknowledge\w* | applaud\w* | commend\w* | welcome\w* | realize | respect | believe
        | sympath\w+ | favor | may | might | true | laudable | admirable | important | good
        | great | nice | helpful | some | many | most | certainly | seems? | sounds? | not
        | intention\w* | benefi\w+ | improvement | necessary | sure | know )\b""",
    re.I | re.X,
)
_COMMA = re.compile(r"[,，](?=\s*[^\W\d])")
_SUBJECT = re.compile(
    r"""\s* (?: i | we | you | it | they | he | she | there | this | that | these | those | the
            | an? | my | our | your | its | their | please | many | most | some | no ) \b""",
    re.I | re.X,
)
_GOES_ON = re.compile(r"\s*(?:and|or|but|which|who|including|such|especially|as)\b", re.I)
_RESUMES = re.compile(
    r"[,，]\s*(?:is|are|was|were|will|would|has|have|does|do|can|could|should|must|may)\b|\)", re.I
)
_HANGS = re.compile(r"\b(?:and|but|or|that|because|so|which|as|since)\W*$", re.I)
_WORD = re.compile(r"[^\W_]+")


class Clause(NamedTuple):
    start: int
    end: int
    concedes: bool


def clauses(sentence: str) -> list[tuple[int, int]]:
    """The spans of a sentence's units, in order."""
    return [(clause.start, clause.end) for clause in split_concession(sentence)]


def split_concession(sentence: str) -> list[Clause]:
    """A main clause and at most one concession. One that interrupts its main clause stays in it."""
    whole = [Clause(0, len(sentence), False)]
    marker = _MARKER.search(sentence)
    if not marker:
        return whole
    leads = bool(_LEAD_IN.fullmatch(sentence, 0, marker.start()))
    cut = _main_clause_start(sentence, marker.end()) if leads else _trailing_start(sentence, marker)
    if cut is None:
        return whole
    before, after = sentence[:cut].rstrip(), sentence[cut:].lstrip()
    concession, main = (before, after) if leads else (after, before)
    if (
        len(_WORD.findall(concession)) < SHORTEST_CONCESSION
        or len(_WORD.findall(main)) < SHORTEST_MAIN_CLAUSE
        or (marker["while"] and not _GRANTS.search(concession))
    ):
        return whole
    end = len(sentence)
    return [Clause(0, len(before), leads), Clause(end - len(after), end, not leads)]


def _main_clause_start(sentence: str, after: int) -> int | None:
    """After the first comma that a subject follows, which passes over the commas of a list."""
    commas = [comma.end() for comma in _COMMA.finditer(sentence, after)]
    subjects = (at for at in commas if _SUBJECT.match(sentence, at))
    others = (at for at in reversed(commas) if not _GOES_ON.match(sentence, at))
    return next(subjects, None) or next(others, None)


def _trailing_start(sentence: str, marker: re.Match[str]) -> int | None:
    head = sentence[: marker.start()].rstrip()
    if _HANGS.search(head) or head.endswith("(") or _RESUMES.search(sentence, marker.end()):
        return None
    if marker["while"] and not (head.endswith(",") and _SUBJECT.match(sentence, marker.end())):
        return None
    return marker.start()
