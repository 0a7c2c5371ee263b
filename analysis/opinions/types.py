"""Stances, and how those of a comment's claims add up. Light enough for the web process."""

from collections.abc import Iterable
from enum import StrEnum


class Stance(StrEnum):
    SUPPORT = "support"
    OPPOSE = "oppose"
    PROPOSE = "propose"
    UNCLEAR = "unclear"
    MIXED = "mixed"  # of a whole comment only


# The columns of an array of stance probabilities.
CLAIM_STANCES = (Stance.SUPPORT, Stance.OPPOSE, Stance.PROPOSE, Stance.UNCLEAR)


def overall(claims: Iterable[tuple[Stance, float]]) -> Stance:
    """A comment's stance, from each claim's stance and confidence. A person's answer has 1."""
    stances = {stance for stance, _ in claims}
    if {Stance.SUPPORT, Stance.OPPOSE} <= stances:
        return Stance.MIXED
    return next((stance for stance in CLAIM_STANCES if stance in stances), Stance.UNCLEAR)
