"""What the subtopic learner knows before any label."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack

from analysis.subtopics import SUBTOPICS, examples
from annotator.jobs.pretrained import encoder
from learning.features import Features, count_terms
from learning.methods import make_learner
from learning.strategies import describe
from learning.types import Topic

Examples = tuple[Features, list[list[int]]]


def first_lessons(topics: Sequence[Topic], features: Callable[[list[str]], Features]) -> Examples:
    """The built-in examples, of those subtopics that the team has not renamed or removed."""
    places = {topic.name: at for at, topic in enumerate(topics)}
    index = {code: places[name] for code, name, _ in SUBTOPICS if name in places}
    kept = [(text, codes) for text, codes in examples() if index.keys() >= set(codes)]
    return features([text for text, _ in kept]), [[index[c] for c in codes] for _, codes in kept]


def joined(built_in: Examples, given: Examples) -> Examples:
    (first, its_labels), (second, labels) = built_in, given
    terms = vstack([first.terms, second.terms], format="csr")
    if first.vectors is None or second.vectors is None or second.context is None:
        return Features(terms), its_labels + labels
    # The built-in sentences have no neighbours.
    context = np.vstack([np.zeros_like(first.vectors), second.context])
    return Features(terms, np.vstack([first.vectors, second.vectors]), context), its_labels + labels


def subtopics_of(sentences: Sequence[str], vectors: NDArray[np.floating] | None) -> list[list[str]]:
    """Each sentence's codes, as a new docket of just these sentences would have them."""
    if not sentences:
        return []

    def features(texts: list[str]) -> Features:
        return Features(count_terms(texts), None if vectors is None else encoder().encode(texts))

    topics = [Topic(name, definition) for _, name, definition in SUBTOPICS]
    pool = Features(count_terms(sentences), vectors)
    learner = make_learner("hqbcbc", pool, np.ones(len(pool)), topics, features(describe(topics)))
    found = learner.fit(*first_lessons(topics, features)).predict(pool).issues
    return [[SUBTOPICS[at][0] for at in row if at >= 0] for row in found.tolist()]
