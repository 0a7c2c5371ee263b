"""How good the model is, by the random sample."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.models import Codebook
from annotator.selectors.arrays import load_arrays
from annotator.selectors.coding import NO_ISSUE, standing_labels
from annotator.selectors.outline import Node, Outline
from learning.estimates import Estimate, gain, proportion

# Below this many sentences, an issue's figure says too little to be shown.
ENOUGH = 5
# The curve is flat when doubling the labels surely gained less than this, and did not lose it.
FLAT = 0.05
CONFIDENCE_BANDS = (0, 0.4, 0.6, 0.8, 1.01)


@dataclass(frozen=True, eq=False)
class Assessment:
    """What the model predicts for the sample when trained on more and more of the labels."""

    round_number: NDArray[np.int64]
    wordings: NDArray[np.int64]
    labels: NDArray[np.int64]
    # By number of labels, wording and rank: issue ids, with 0 for "no issue" and for padding.
    issues: NDArray[np.int64]
    confidence: NDArray[np.float32]


class Point(NamedTuple):
    labels: int
    detailed: Estimate
    top_level: Estimate


class IssueScore(NamedTuple):
    node: Node
    precision: Estimate | None
    recall: Estimate | None


class Band(NamedTuple):
    low: float
    high: float
    claimed: float
    right: Estimate


@dataclass(frozen=True)
class Accuracy:
    curve: list[Point]
    # The gain since the model had this many labels, which is about half of them.
    halfway: int
    gain: Estimate | None
    issues: list[IssueScore]
    bands: list[Band]

    @property
    def now(self) -> Point:
        return self.curve[-1]

    @property
    def trend(self) -> str:
        if self.gain and self.gain.high < FLAT:
            fell = self.gain.high < 0 or self.gain.value <= -FLAT
            return "falling" if fell else "flat"
        return "rising" if self.gain and self.gain.low > 0 else "unclear"


def assessment_name(codebook: Codebook) -> str:
    return f"assessment:{codebook.kind}"


def assessment_of(codebook: Codebook) -> Assessment | None:
    return load_arrays(codebook.docket, assessment_name(codebook), Assessment)


def accuracy_of(codebook: Codebook, outline: Outline) -> Accuracy | None:
    assessment = assessment_of(codebook)
    if assessment is None:
        return None
    answers = {s.wording: s.issues for s in standing_labels(codebook) if not s.only_here}
    kept = [at for at, row in enumerate(assessment.wordings.tolist()) if row in answers]
    if not kept:
        return None
    truth = [set(answers[row] or [NO_ISSUE]) for row in assessment.wordings[kept].tolist()]
    predicted = assessment.issues[:, kept]
    top = {node.issue.pk: (*node.ancestors, node.issue)[0].pk for node in outline}
    top_truth = [{top.get(pk, pk) for pk in issues} for issues in truth]

    curve, hits = [], []
    for labels, first in zip(assessment.labels.tolist(), predicted[:, :, 0].tolist(), strict=True):
        hits.append(np.array([pk in issues for pk, issues in zip(first, truth, strict=True)]))
        coarse = [top.get(pk, pk) in issues for pk, issues in zip(first, top_truth, strict=True)]
        curve.append(Point(labels, _share(hits[-1]), _share(np.array(coarse))))
    half = int(np.abs(assessment.labels - assessment.labels[-1] / 2).argmin())
    return Accuracy(
        curve=curve,
        halfway=curve[half].labels,
        gain=gain(hits[half], hits[-1]) if curve[half].labels else None,
        issues=_issue_scores(outline, predicted[-1].tolist(), truth),
        bands=_bands(assessment.confidence[kept], hits[-1]),
    )


def _share(hits: NDArray[np.bool_]) -> Estimate:
    estimate = proportion(int(hits.sum()), len(hits))
    assert estimate
    return estimate


def _issue_scores(
    outline: Outline, predicted: list[list[int]], truth: list[set[int]]
) -> list[IssueScore]:
    said, meant, both = Counter[int](), Counter[int](), Counter[int]()
    for guess, answer in zip(predicted, truth, strict=True):
        guessed, answered = outline.with_ancestors(guess), outline.with_ancestors(answer)
        said.update(guessed)
        meant.update(answered)
        both.update(guessed & answered)
    scores = [
        IssueScore(
            node, *(proportion(both[pk], n[pk]) if n[pk] >= ENOUGH else None for n in (said, meant))
        )
        for pk, node in outline.nodes.items()
    ]
    return [score for score in scores if score.precision or score.recall]


def _bands(confidence: NDArray[np.float32], hits: NDArray[np.bool_]) -> list[Band]:
    return [
        Band(low, min(high, 1), float(confidence[inside].mean()), _share(hits[inside]))
        for low, high in pairwise(CONFIDENCE_BANDS)
        if (inside := (confidence >= low) & (confidence < high)).any()
    ]
