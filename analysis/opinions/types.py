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
# A claim less sure than this does not make a comment mixed: it is more often a misreading.
FIRM = 0.75


def overall(claims: Iterable[tuple[Stance, float]]) -> Stance:
    """A comment's stance, from each claim's stance and confidence. A person's answer has 1."""
    surest: dict[Stance, float] = {}
    for stance, confidence in claims:
        surest[stance] = max(confidence, surest.get(stance, 0))
    sides = {side: surest[side] for side in (Stance.OPPOSE, Stance.SUPPORT) if side in surest}
    if len(sides) == 2 and min(sides.values()) >= FIRM:
        return Stance.MIXED
    if sides:
        return max(sides, key=sides.__getitem__)
    return Stance.PROPOSE if Stance.PROPOSE in surest else Stance.UNCLEAR
