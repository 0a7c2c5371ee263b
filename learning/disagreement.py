"""The disagreement score of Hierarchical Query by Committee (Purpura et al. 2008, section 4)."""

import numpy as np

from learning.types import Indexes

# By the number of different votes: coarse down the rows, detailed across.
SCORES = np.array([[1, 2, 4], [3, 5, 6], [7, 7, 7]])


def hqbc_score(coarse: Indexes, detailed: Indexes) -> Indexes:
    """From 1 (unanimous) to 7, given a row of votes from each of three members at each level."""
    return np.asarray(SCORES[_dissent(coarse), _dissent(detailed)])


def _dissent(votes: Indexes) -> Indexes:
    first, second, third = votes
    return np.asarray((second != first).astype(np.intp) + ((third != first) & (third != second)))
