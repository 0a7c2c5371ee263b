"""The gist of a proposal, which may be one line or a whole notice, and what it would do."""

import re
from enum import Enum, auto

from analysis.opinions.words import CURB, CUT, HARM, stems
from analysis.sentences import Splitter

GIST_WORDS = 26
OPENING_CHARACTERS = 12_000  # a notice says what it proposes on its first pages
SUMMARY_CHARACTERS = 2_000

_SUMMARY = re.compile(r"^[ \t]*(?:summary|abstract|proposal)[ \t]*(?::|\n)", re.I | re.M)
_NEXT_SECTION = re.compile(r"\b(?:DATES|ADDRESSES|DISCUSSION|BACKGROUND)[ \t]*:")
_PROPOSES = re.compile(
    r"\b(?:propos(?:es?|ing)|(?:intends?|plans?)\s+to|is\s+considering"
    r"|(?:rule|proposal|action|regulations?)\s+would)\b",
    re.I,
)
_INVITES = re.compile(r"\b(?:comments?|seek\w*|solicit\w*|invit\w+)\b", re.I)
_LEAD_IN = re.compile(
    r".*\b(?:propos(?:es?|ing)(?:\s+(?:to|that))?|considering|comments\s+on)\s+(?=\S+\s+\S+\s+\S)",
    re.I,
)
_AGENCY = re.compile(r"(?:\S+\s+){1,8}?(?=(?:proposes|is (?:propos|consider|seek)ing)\b)")
_ASIDE = re.compile(r"\s*\([^()]*\)")
_HARM = re.compile(rf"\b(?:{HARM})\b", re.I)
_EXCESS = re.compile(
    r"\b(?:waste\w*|overreach\w*|abuse[sd]?|burden\w*|red tape|outdated|obsolete|duplicative)\b",
    re.I,
)
_PERMITS = (
    r"approv\w+|authori[sz]\w+|allow\w*|permit\w*|licen[sc]\w+|build\w*|construct\w*|expand\w*"
)
_AIM = re.compile(
    rf"\b(?:(?P<cut>{CUT})|(?P<curb>{CURB}|requir\w+|protect\w*|designat(?:e|ing)|strengthen\w*"
    rf"|tighten\w*)|{_PERMITS}|extend\w*)\b",
    re.I,
)


class Aim(Enum):
    """The same plea, "protect it", is for a safeguard and against a cut."""

    ALLOW = auto()
    SAFEGUARD = auto()
    CUT = auto()


class Proposal:
    def __init__(self, text: str) -> None:
        self.summary = _summary(text[:OPENING_CHARACTERS])
        self.gist = _gist(self.summary)
        agency = _AGENCY.match(self.summary)
        self.stems = set(stems(self.summary)) - set(stems(agency[0] if agency else ""))
        found = _AIM.search(self.gist)
        # -1 if there would be less of its subject: whoever speaks up for that is an opponent.
        self.direction = -1 if found and re.fullmatch(f"{CUT}|{CURB}", found[0], re.I) else 1
        self.aim = Aim.ALLOW
        if found and found["cut"]:
            harm = _HARM.search(" ".join(self.gist[found.end() :].split()[:4]))
            self.aim = Aim.SAFEGUARD if harm else Aim.CUT
        elif found and found["curb"]:
            self.aim = Aim.SAFEGUARD

    def remedies(self, text: str) -> bool:
        """Whether it complains of the kind of ill that such a proposal is meant to end."""
        ill = {Aim.SAFEGUARD: _HARM, Aim.CUT: _EXCESS}.get(self.aim)
        return bool(ill and ill.search(text))

    def named_in(self, text: str) -> bool:
        return not self.stems.isdisjoint(stems(text))


def _summary(text: str) -> str:
    heading = _SUMMARY.search(text)
    start = heading.end() if heading else 0
    if not heading and len(text) > SUMMARY_CHARACTERS and (found := _PROPOSES.search(text)):
        start = text.rfind("\n", 0, found.start()) + 1
    return _NEXT_SECTION.split(text[start : start + SUMMARY_CHARACTERS])[0].strip()


def _gist(summary: str) -> str:
    sentences = [" ".join(summary[s.start : s.end].split()) for s in Splitter().split(summary)]
    if len(summary.split()) <= GIST_WORDS:
        return " ".join(sentences)
    best = max(sentences, key=_promise, default="")
    words = _LEAD_IN.sub("", _ASIDE.sub("", best), count=1).split()
    return " ".join(words[:GIST_WORDS])


def _promise(sentence: str) -> tuple[bool, bool, bool]:
    proposes, invites = bool(_PROPOSES.search(sentence)), bool(_INVITES.search(sentence))
    return proposes and not invites, proposes, len(sentence.split()) > 5
