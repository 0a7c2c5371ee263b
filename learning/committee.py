"""Three model types, trained on the same labels, that vote at two levels."""

import zlib
from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from learning.confidence import TEMPERATURE, PlattScaling
from learning.disagreement import hqbc_score
from learning.features import Features
from learning.hierarchy import Answers
from learning.rows import spread
from learning.space import Points, Space
from learning.svm import LeastSquaresSVM
from learning.types import Floats, Indexes, Topic
from learning.voters import MaxEnt, NaiveBayes

VOTER_EXAMPLES = 4_000  # the lead learns from every label; dissent needs only a sample


class Committee:
    """Each topic's description counts as one example, so it votes before any label exists."""

    def __init__(
        self,
        space: Space,
        topics: Sequence[Topic],
        descriptions: Points,
        examples: Features,
        labels: Sequence[Sequence[int]],
    ) -> None:
        if len(examples) != len(labels):
            raise ValueError(f"Got {len(examples)} examples but {len(labels)} labels.")
        self.answers = Answers(topics, labels)
        order = _canonical_order(examples, labels)
        described = self.answers.topics[1:]
        self.labelled = space.place(examples.take(order))
        training = self.labelled.followed_by(descriptions.take(described))
        marks = self.answers.mark([*(labels[row] for row in order), *described[:, None].tolist()])

        self.lead = LeastSquaresSVM(training, self.answers.targets(marks))
        real = self.lead.held_out_rows < len(labels)
        self.calibration = PlattScaling(
            self.lead.held_out_scores[real],
            marks[self.lead.held_out_rows[real]],
            self.answers.topics,
        )

        rows = np.r_[spread(len(labels), VOTER_EXAMPLES), len(labels) : len(training)]
        sample = training.take(rows)
        shares = (marks[rows] / marks[rows].sum(axis=1, keepdims=True)).astype(np.float32)
        self._voters = (MaxEnt(sample, shares), NaiveBayes(sample, shares))

    def disagreement(self, points: Points, lead_scores: Floats) -> Indexes:
        """The paper's score, from 1 to 7."""
        logits = [lead_scores / TEMPERATURE, *(voter.scores(points) for voter in self._voters)]
        coarse = [self.answers.coarse(softmax(member, axis=1)).argmax(axis=1) for member in logits]
        detailed = [member.argmax(axis=1) for member in logits]
        return hqbc_score(np.array(coarse), np.array(detailed))


def _canonical_order(examples: Features, labels: Sequence[Sequence[int]]) -> list[int]:
    """An order set by content alone, since rounding and sampling both depend on the order."""
    terms = examples.terms
    ends = terms.indptr.tolist()
    columns = terms.indices.astype(np.int32)
    dense = [part for part in (examples.vectors, examples.context) if part is not None]

    def key(row: int) -> tuple[int, list[int]]:
        span = slice(ends[row], ends[row + 1])
        checksum = zlib.crc32(columns[span].tobytes() + terms.data[span].tobytes())
        for part in dense:
            checksum = zlib.crc32(part[row].tobytes(), checksum)
        return checksum, sorted(labels[row])

    return sorted(range(len(labels)), key=key)
