"""What the subtopic learner knows before any label: cue words, and example sentences."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from analysis.subtopic_cues import cued_subtopics
from analysis.subtopics import SUBTOPICS, examples
from annotator.jobs.pretrained import encoder
from annotator.jobs.training import Corpus, Examples, Rows
from annotator.models import Codebook
from annotator.selectors.outline import outline_of
from annotator.selectors.passages import wording_texts
from learning.features import Features, count_terms
from learning.methods import make_learner
from learning.strategies import describe
from learning.types import Topic


class _BuiltIn:
    """For those of the paper's subtopics that the team has not renamed or removed."""

    def __init__(self, names: Sequence[str]) -> None:
        self.size = len(names)
        self.index = {code: names.index(name) for code, name, _ in SUBTOPICS if name in names}
        kept = [(text, codes) for text, codes in examples() if self.index.keys() >= set(codes)]
        self.texts = [text for text, _ in kept]
        self.labels = [[self.index[code] for code in codes] for _, codes in kept]

    def features(self, texts: Sequence[str], vectors: NDArray[np.floating] | None) -> Features:
        """No context: unlike an issue, a subtopic is in the sentence's own words."""
        cues = np.zeros((len(texts), self.size), np.float32)
        for row, text in enumerate(texts):
            cues[row, [self.index[code] for code in cued_subtopics(text) if code in self.index]] = 1
        return Features(count_terms(texts), vectors, prior=cues)


class SubtopicCorpus(Corpus):
    def __init__(self, codebook: Codebook) -> None:
        super().__init__(codebook.docket)
        self._built_in = _BuiltIn([node.issue.name for node in outline_of(codebook)])

    def features(self, rows: Rows, semantic: bool) -> Features:
        texts = wording_texts(self.docket, rows)
        return self._built_in.features(texts, self.vectors(rows, texts) if semantic else None)

    def described(self, texts: list[str], semantic: bool) -> Features:
        cues = self._built_in.features(texts, None).prior
        return replace(super().described(texts, semantic), prior=cues)

    def first_lessons(self, semantic: bool) -> Examples | None:
        return self.described(self._built_in.texts, semantic), self._built_in.labels


def subtopics_of(sentences: Sequence[str], vectors: NDArray[np.floating] | None) -> list[list[str]]:
    """Each sentence's codes, as a new docket of just these sentences would have them."""
    if not sentences:
        return []
    topics = [Topic(name, definition) for _, name, definition in SUBTOPICS]
    built_in = _BuiltIn([topic.name for topic in topics])

    def features(texts: list[str]) -> Features:
        return built_in.features(texts, None if vectors is None else encoder().encode(texts))

    pool = built_in.features(sentences, vectors)
    learner = make_learner("hqbcbc", pool, np.ones(len(pool)), topics, features(describe(topics)))
    found = learner.fit(features(built_in.texts), built_in.labels).predict(pool).issues
    return [[SUBTOPICS[at][0] for at in row if at >= 0] for row in found.tolist()]
