"""Three model types, trained on the same labels, that vote at two levels."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from learning.confidence import TEMPERATURE
from learning.disagreement import hqbc_score
from learning.hierarchy import Answers
from learning.lead import Lead
from learning.rows import spread
from learning.space import Points
from learning.types import Floats, Indexes, Mask, Topic
from learning.voters import MaxEnt, NaiveBayes

VOTER_EXAMPLES = 2_500  # the lead learns from every label; dissent needs only a sample


class Committee:
    """Each topic's description counts as an example, so it votes before any label exists."""

    def __init__(
        self,
        topics: Sequence[Topic],
        descriptions: Points,
        labelled: Points,
        labels: Sequence[Sequence[int]],
        pool: Points,
        unlabelled: Mask,
    ) -> None:
        self.answers = Answers(topics, labels)
        self.labelled = labelled
        described = self.answers.topics[1:]
        training = labelled.followed_by(descriptions.take(described))
        marks = self.answers.mark([*labels, *described[:, None].tolist()])
        shares = (marks / marks.sum(axis=1, keepdims=True)).astype(np.float32)

        targets = self.answers.targets(marks)
        self.lead = Lead(training, np.sqrt(shares), targets, pool, unlabelled, described)
        self.held_out_marks = marks[self.lead.held_out_rows]

        rows = np.r_[spread(len(labels), VOTER_EXAMPLES), len(labels) : len(training)]
        sample = training.take(rows)
        self._voters = (MaxEnt(sample, shares[rows]), NaiveBayes(sample, shares[rows]))

    def disagreement(self, points: Points, lead_scores: Floats) -> Indexes:
        """The paper's score, from 1 to 7."""
        logits = [lead_scores / TEMPERATURE, *(voter.scores(points) for voter in self._voters)]
        coarse = [self.answers.coarse(softmax(member, axis=1)).argmax(axis=1) for member in logits]
        detailed = [member.argmax(axis=1) for member in logits]
        return hqbc_score(np.array(coarse), np.array(detailed))
