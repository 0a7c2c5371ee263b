"""Each main claim's stance toward the proposal, before anyone has labelled anything."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from analysis.arguments.clauses import clauses
from analysis.arguments.types import Letter, Link, Role, Unit
from analysis.opinions import cues
from analysis.opinions.proposal import Aim, Proposal
from analysis.opinions.tone import tones
from analysis.opinions.types import CLAIM_STANCES

# For each premise and hypothesis: the chances of contradiction, entailment and neither.
Judge = Callable[[Sequence[tuple[str, str]]], NDArray[np.float32]]

PREMISE_CHARACTERS = 300  # what the entailment model reads of a comment; its time grows with this
MOST_PREMISES = 3
MOST_UNITS = 60


class Evidence(NamedTuple):
    """All but `novelty` and `opinionated` are in log-odds."""

    own: NDArray[np.float64]  # each claim's cue phrases
    novelty: NDArray[np.float64]
    cued: float  # the whole comment's cue phrases
    tone: float
    opinionated: bool
    premises: list[str]


def unit_text(letter: Letter, unit: Unit) -> str:
    sentence = letter.sentences[unit.sentence]
    return sentence[slice(*clauses(sentence)[unit.clause])]


def claims_of(letter: Letter, tree: Sequence[Unit]) -> list[str]:
    return [unit_text(letter, unit) for unit in tree if unit.role is Role.ROOT]


class OpinionReader:
    """Adds up cue phrases, tone and, given a `judge`, entailment."""

    def __init__(self, proposal: Proposal, judge: Judge | None) -> None:
        self._proposal, self._judge = proposal, judge
        gist = proposal.gist
        self._hypothesis = f"I support the proposal: {gist}" if gist else "I support this."

    def priors(
        self, letters: Sequence[Letter], trees: Sequence[Sequence[Unit]]
    ) -> list[NDArray[np.float32]]:
        """For each letter, a row for each root and a column for each of `CLAIM_STANCES`."""
        found = [self._gather(*each) for each in zip(letters, trees, strict=True)]
        pairs = [(premise, self._hypothesis) for each in found for premise in each.premises]
        verdicts = iter(self._judge(pairs) if self._judge else ())
        return [
            self._weigh(each, [next(verdicts) for _ in each.premises if self._judge])
            for each in found
        ]

    def _gather(self, letter: Letter, tree: Sequence[Unit]) -> Evidence:
        claims = claims_of(letter, tree)
        if not claims:
            return Evidence(np.zeros(0), np.zeros(0), 0, 0, False, [])
        # A concession speaks for the other side.
        units = [unit for unit in tree if unit.link is not Link.OPPOSE]
        units = sorted(sorted(units, key=lambda unit: -unit.score)[:MOST_UNITS])
        texts = [unit_text(letter, unit) for unit in units]
        leans = np.array([cues.lean(text, self._proposal) for text in texts])
        rows = [unit.sentence for unit in units]
        tone = tones(texts, None if letter.vectors is None else letter.vectors[rows])
        weight = [
            2 * (unit.role is Role.ROOT) + abs(lean) + unit.score - 9 * (unit.role is Role.ASIDE)
            for unit, lean in zip(units, leans, strict=True)
        ]
        return Evidence(
            np.array([cues.lean(claim, self._proposal) for claim in claims]),
            np.array([cues.novelty(claim) for claim in claims]),
            float(leans.sum() / np.sqrt(max(np.count_nonzero(leans), 1))),
            float(tone.sum() / np.sqrt(len(tone))),
            bool(leans.any()) or any(map(cues.opinionated, texts)),
            [_excerpt(texts, weight)],
        )

    def _weigh(self, found: Evidence, verdicts: list[NDArray[np.float32]]) -> NDArray[np.float32]:
        side = 0.6 * found.cued + (0 if self._proposal.aim is Aim.CUT else 0.8 * found.tone)
        silent = 0.02 if found.opinionated else 0.75
        for contradiction, entailment, _ in verdicts:
            side += 0.4 * (np.log(entailment / contradiction) + 1.5)
        outright = np.abs(found.own) >= cues.OUTRIGHT
        sides = np.where(outright, found.own + np.clip(side, -2, 2), side)
        support = expit(sides)
        propose = found.novelty * (np.abs(found.own) < cues.CLEAR)
        stances = np.zeros((len(sides), len(CLAIM_STANCES)))
        stances[:, :2] = np.c_[support, 1 - support] * ((1 - propose) * (1 - silent))[:, None]
        stances[:, 2], stances[:, 3] = propose, (1 - propose) * silent
        return (0.96 * stances + 0.01).astype(np.float32)


def _excerpt(texts: list[str], weights: list[float]) -> str:
    """The weightiest texts that fit, in their order."""
    chosen, room = {}, PREMISE_CHARACTERS
    for at in np.argsort(np.negative(weights), kind="stable").tolist():
        if not chosen or len(texts[at]) <= room:
            chosen[at] = texts[at]
            room -= len(texts[at])
    return " ".join(chosen[at] for at in sorted(chosen))
