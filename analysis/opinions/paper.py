"""The rules of Kwon et al. 2006 (section 4.2.4), on polarity and topic over frame elements."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.arguments.types import Letter, Unit
from analysis.frames.types import Frame, Reading
from analysis.opinions.proposal import Proposal
from analysis.opinions.reader import claims_of
from analysis.opinions.tone import polarity
from analysis.opinions.types import CLAIM_STANCES, Stance
from analysis.opinions.words import stems

NEUTRAL = 0.25  # log-odds; the paper gives none, and at this "support" and "oppose" are polar
CONFIDENCE = 0.6  # the rules give none, so this is their published accuracy on three types


class PaperReader:
    def __init__(self, proposal: Proposal, read: Callable[[list[str]], list[Reading]]) -> None:
        self._frequency, self._read = Counter(stems(proposal.summary)), read

    def priors(
        self, letters: Sequence[Letter], trees: Sequence[Sequence[Unit]]
    ) -> list[NDArray[np.float32]]:
        rows = np.where(np.eye(len(CLAIM_STANCES)), CONFIDENCE, (1 - CONFIDENCE) / 3)
        priors = []
        for letter, tree in zip(letters, trees, strict=True):
            claims = claims_of(letter, tree)
            readings = zip(claims, self._read(claims), strict=True)
            stances = [self.stance(claim, reading.frames) for claim, reading in readings]
            priors.append(rows[[CLAIM_STANCES.index(s) for s in stances]].astype(np.float32))
        return priors

    def stance(self, claim: str, frames: Sequence[Frame]) -> Stance:
        """By the first main verb to which a rule applies."""
        stances = (self._rule(claim, frame) for frame in frames)
        return next((stance for stance in stances if stance), Stance.UNCLEAR)

    def _rule(self, claim: str, frame: Frame) -> Stance | None:
        elements = [claim[element.start : element.end] for element in frame.elements]
        topical = [text for text in elements if any(self._frequency[s] for s in stems(text))]
        topic = sum(map(polarity, topical))
        other = sum(map(polarity, elements)) - topic
        predicate = polarity(frame.lemma) * (-1 if frame.negated else 1)
        if predicate < -NEUTRAL:
            return Stance.OPPOSE
        if predicate > NEUTRAL and topical:
            return Stance.SUPPORT
        if topic:
            return Stance.SUPPORT if topic > 0 else Stance.OPPOSE
        if other:
            return Stance.PROPOSE if other > 0 else Stance.OPPOSE
        return None
