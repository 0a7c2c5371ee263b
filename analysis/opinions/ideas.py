"""Whether a sentence asks for something beside the proposal."""

import re

from analysis.opinions.proposal import Proposal
from analysis.opinions.words import NEGATION, plain, stems

PROCEDURAL, SUGGESTED, ELSEWHERE, ASKED = 0.95, 0.8, 0.6, 0.15
VAGUE_WORDS = 3  # "Please act now."

_PROCEDURE = re.compile(
    r"\b(?:exten\w+|reopen\w*|more time)\b.{0,50}\b(?:comment (?:period|deadline)|to comment)\b"
    r"|\bcomment (?:period|deadline)\b.{0,40}\b(?:extended|extension|reopened)\b"
    r"|\b(?:hold|request\w*|convene)\b.{0,50}\b(?:hearings?|public meetings?)\b"
)
_SUGGESTS = re.compile(
    r"\b(?:(?:i|we)(?:'d)? (?:\w+ ){0,2}(?:suggest|recommend|propose)|why not|how about an?"
    r"|(?:my|our|one|a|another) (?:suggestion|recommendation)"
    r"|(?:better|another|best) (?:solution|option) (?:is|would)"
    r"|(?:please|should|could|urge \w+ to) (?:also )?(?:add|include|provide|install|publish|study"
    r"|clarify|exempt|create|offer|explore|look into|post|set up|fund|build an?)"
    r"|(?:should|could|please) also)\b"
    r"|(?:^\W*|\b(?:please|should|could|to) (?:also )?)consider (?:\w+ing|an?|other)\b"
    r"|^\W*(?:add|maybe|perhaps|build an?)\b"
)
_ASKS = re.compile(
    r"\b(?:should(?! be| have| get| remain| stay)|please|urge|request|ask|would like)\b"
)


def procedural(sentence: str) -> bool:
    return bool(_PROCEDURE.search(plain(sentence)))


def novelty(sentence: str, proposal: Proposal) -> float:
    """The chance that it proposes a new idea, if it passes no verdict."""
    text = plain(sentence)
    if procedural(text):
        return PROCEDURAL
    if (found := _SUGGESTS.search(text)) and not NEGATION.search(found[0].removeprefix("why not")):
        return SUGGESTED
    if not _ASKS.search(text) or NEGATION.search(text):
        return 0.0
    specific = len(stems(text)) > VAGUE_WORDS
    return ELSEWHERE if specific and proposal.stems and not proposal.named_in(text) else ASKED
