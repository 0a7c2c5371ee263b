"""The tree of topics, as the matrices that training and voting need."""

from collections.abc import Sequence

import numpy as np

from learning.types import NO_ISSUE, Floats, Indexes, Mask, Topic

KIN_TARGET = 0.3


def lineage(topics: Sequence[Topic], index: int) -> list[int]:
    """The topic's ancestors from the top down, then the topic itself."""
    line = [index]
    while (parent := topics[line[0]].parent) is not None:
        if parent in line or not 0 <= parent < len(topics):
            raise ValueError(f"Topic {topics[index].name!r} has no top-level ancestor.")
        line.insert(0, parent)
    return line


class Answers:
    """The answers that a model can give, one column each: "no issue" first, then topics.

    Every leaf is an answer. A topic with children is one only once a label has named it.
    """

    def __init__(self, topics: Sequence[Topic], labels: Sequence[Sequence[int]]) -> None:
        named = {int(topic) for label in labels for topic in label}
        everything = set(range(len(topics)))
        if not named <= everything:
            raise ValueError(f"Labels name unknown topics: {sorted(named - everything)}.")
        parents = {topic.parent for topic in topics}
        self.topics: Indexes = np.array([NO_ISSUE, *sorted(named | (everything - parents))])
        self._columns = {int(topic): column for column, topic in enumerate(self.topics)}

        # The extra, last node is NO_ISSUE's: a family of its own.
        lines = [[NO_ISSUE], *(lineage(topics, topic) for topic in self.topics[1:].tolist())]
        branches = np.zeros((len(lines), len(topics) + 1), np.float32)
        for column, line in enumerate(lines):
            branches[column, line if line[-1] in parents else line[:-1] or line] = 1
        branches /= np.linalg.norm(branches, axis=1, keepdims=True)
        self._kinship = branches @ branches.T  # 1 for siblings, less for cousins
        tops = np.array([line[0] for line in lines])
        self._families = (tops[:, None] == np.unique(tops)).astype(np.float32)

    def mark(self, labels: Sequence[Sequence[int]]) -> Mask:
        """A row for each label, true in the columns that it names."""
        marks = np.zeros((len(labels), len(self.topics)), bool)
        for row, label in enumerate(labels):
            for topic in label if len(label) else (NO_ISSUE,):
                marks[row, self._columns[topic]] = True
        return marks

    def targets(self, marks: Mask) -> Floats:
        """Regression targets that also lift an answer's relatives, so siblings share evidence."""
        kin = np.minimum(marks.astype(np.float32) @ self._kinship, 1)
        return np.asarray(marks + KIN_TARGET * kin, np.float32)

    def coarse(self, probabilities: Floats) -> Floats:
        """Probabilities summed by top-level ancestor."""
        return np.asarray(probabilities @ self._families)
