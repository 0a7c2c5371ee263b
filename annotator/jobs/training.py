"""Between the database and the learner: wordings as features, labels as examples."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from annotator.jobs.indexing import NEIGHBOURS
from annotator.jobs.pretrained import encoder
from annotator.jobs.vectors import Shards
from annotator.models import Codebook, Docket
from annotator.selectors.arrays import load_arrays
from annotator.selectors.coding import Standing, standing_labels
from annotator.selectors.concordance import concordance_of
from annotator.selectors.outline import outline_of
from annotator.selectors.passages import wording_texts
from annotator.selectors.sample import sampled_wordings
from learning.encoder import EncoderUnavailable
from learning.features import Features, context_vectors, count_terms
from learning.methods import PAPER_METHODS, make_learner
from learning.stance import stance_learner
from learning.strategies import Learner, Model, describe
from learning.types import Predictions, Topic

Rows = NDArray[np.intp]
Examples = tuple[Features, list[list[int]]]

# A round ranks at most this many wordings: the most copied, and a sample of the rest.
POOL = 20_000
MOST_COPIED = POOL // 4
ROUNDS_PER_SAMPLE = 25
# With fewer embedded wordings than this, the terms of the whole docket make a better pool.
ENOUGH_EMBEDDED = 1500


class Corpus:
    """A docket's wordings as they are now."""

    def __init__(self, docket: Docket) -> None:
        self.docket = docket
        self.concordance = concordance_of(docket)
        self.shards = Shards(docket, len(self.concordance))
        # The wordings to learn about, and something that changes whenever they do.
        self.body = self.concordance.body
        self.version: object = self.concordance

    @cached_property
    def can_encode(self) -> bool:
        try:
            return not self.docket.encoder_problem and bool(encoder())
        except EncoderUnavailable:
            return False

    @cached_property
    def embedded(self) -> Rows:
        """The wordings that this process can treat by meaning."""
        rows = self.body[self.shards.has(self.body)]
        return rows if len(rows) and self.can_encode else rows[:0]

    @property
    def semantic(self) -> bool:
        return len(self.embedded) >= max(min(len(self.body), ENOUGH_EMBEDDED), 1)

    @property
    def usable(self) -> Rows:
        return self.embedded if self.semantic else self.body

    def vectors(self, rows: Rows, texts: list[str]) -> NDArray[np.float16]:
        needed, at = np.unique(rows, return_inverse=True)
        vectors = self.shards.read(needed)[at]
        for missing in np.flatnonzero(~self.shards.has(rows)):
            vectors[missing] = _encode(texts[missing])
        return vectors

    def features(self, rows: Rows, semantic: bool) -> Features:
        texts = wording_texts(self.docket, rows)
        if not semantic:
            return Features(count_terms(texts))
        arrays: dict[str, Rows] | None = load_arrays(self.docket, NEIGHBOURS, dict)
        assert arrays
        neighbours = arrays["neighbours"][rows]
        needed = np.unique(neighbours[neighbours >= 0])
        table = self.shards.read(needed)
        known = (neighbours >= 0) & self.shards.has(neighbours)
        context = context_vectors(table, np.where(known, np.searchsorted(needed, neighbours), -1))
        return Features(count_terms(texts), self.vectors(rows, texts), context)

    def described(self, texts: list[str], semantic: bool) -> Features:
        """Of texts that are in no comment."""
        vectors = np.array([_encode(text) for text in texts]) if semantic else None
        return Features(count_terms(texts), vectors)

    def first_lessons(self, semantic: bool) -> Examples | None:
        """What the learner is taught before any label."""
        return None


@lru_cache(maxsize=50_000)
def _encode(text: str) -> NDArray[np.float16]:
    """For the outline, and for sentences that are labelled before their shard is made."""
    return np.asarray(encoder().encode([text])[0], np.float16)


@dataclass(frozen=True)
class Lessons:
    """A codebook's labels, oldest first. Those of withdrawn text teach nothing."""

    training: list[Standing]
    sample: list[Standing]
    # Wordings with any label, and those with a label for all their copies.
    seen: set[int]
    settled: set[int]

    @classmethod
    def of(cls, codebook: Codebook, corpus: Corpus) -> "Lessons":
        labels, sentences = standing_labels(codebook), corpus.concordance.sentences
        sampled = sampled_wordings(codebook)
        live = [s for s in labels if s.wording < len(sentences) and sentences[s.wording]]
        return cls(
            training=[label for label in live if label.wording not in sampled],
            sample=[label for label in live if label.wording in sampled and not label.only_here],
            seen={label.wording for label in labels},
            settled={label.wording for label in labels if not label.only_here},
        )


class Labelled:
    """The features of labelled wordings, kept between rounds: few are new in each."""

    def __init__(self, semantic: bool) -> None:
        self._semantic, self._at = semantic, dict[int, int]()
        self._features: Features | None = None

    def features(self, corpus: Corpus, wordings: list[int]) -> Features:
        new = sorted(set(wordings) - self._at.keys())
        if new or self._features is None:
            added = corpus.features(np.array(new, np.intp), self._semantic)
            self._features = self._features.followed_by(added) if self._features else added
            self._at |= {row: at for at, row in enumerate(new, len(self._at))}
        return self._features.take([self._at[row] for row in wordings])


@dataclass(frozen=True)
class Trainer:
    """A learner, with the rows and issue ids that its indexes stand for."""

    learner: Learner
    semantic: bool
    rows: Rows
    pool: Features
    issues: list[int]
    first_lessons: Examples | None
    labelled: Labelled

    def examples(self, corpus: Corpus, labels: list[Standing]) -> Examples:
        index = {pk: at for at, pk in enumerate(self.issues)}
        features = self.labelled.features(corpus, [s.wording for s in labels])
        # An issue added this very moment is unknown here, and has a round of its own coming.
        return features, [[index[pk] for pk in s.issues if pk in index] for s in labels]

    def fit(self, corpus: Corpus, lessons: Lessons) -> Model:
        features, labels = self.examples(corpus, lessons.training)
        if self.first_lessons:
            known, answers = self.first_lessons
            features, labels = known.followed_by(features), answers + labels
        return self.learner.fit(features, labels).calibrated(*self.examples(corpus, lessons.sample))

    def ids(self, predictions: Predictions) -> NDArray[np.int64]:
        """Issue ids in place of topic indexes, with 0 for "no issue" and for padding."""
        return np.asarray(np.take([0, *self.issues], predictions.issues.clip(-1) + 1), np.int64)


# Each with the number of its pool's sample.
_latest: dict[tuple[object, ...], tuple[int, Trainer]] = {}
KEPT_TRAINERS = 6


def uses_vectors(codebook: Codebook) -> bool:
    return codebook.method not in PAPER_METHODS


def live_trainer(codebook: Codebook, corpus: Corpus) -> Trainer | None:
    """None while there is no text, or no outline."""
    if not len(corpus.body) or not codebook.issues.exists():
        return None
    semantic = uses_vectors(codebook) and corpus.semantic
    rows = corpus.embedded if semantic else corpus.body
    return trainer_for(codebook, corpus, rows, semantic)


def trainer_for(codebook: Codebook, corpus: Corpus, rows: Rows, semantic: bool) -> Trainer:
    """A trainer whose pool is drawn from `rows`. It is kept between rounds, as it is costly."""
    sample = codebook.round_number // ROUNDS_PER_SAMPLE if len(rows) > POOL else 0
    # While shards arrive, the pool is drawn again only when they have doubled.
    whole = len(rows) == len(corpus.body)
    extent = 0 if whole else len(rows).bit_length()
    outline = (codebook.pk, codebook.outline_revision, codebook.method)
    key = (*outline, corpus.version, semantic, extent)
    drawn, trainer = _latest.pop(key, (None, None))
    if trainer is None or drawn != sample:
        labelled = trainer.labelled if trainer else Labelled(semantic)
        trainer = _trainer(codebook, corpus, draw_pool(corpus, rows, sample), semantic, labelled)
    _latest[key] = (sample, trainer)
    if len(_latest) > KEPT_TRAINERS:
        del _latest[next(iter(_latest))]
    return trainer


def draw_pool(corpus: Corpus, rows: Rows, seed: int = 0) -> Rows:
    if len(rows) <= POOL:
        return rows
    shuffled = np.random.default_rng(seed).permutation(rows)
    chosen = np.zeros(len(rows), bool)
    chosen[corpus.concordance.most_copied(shuffled, MOST_COPIED)] = True
    return np.sort(np.concatenate([shuffled[chosen], shuffled[~chosen][: POOL - MOST_COPIED]]))


def _trainer(
    codebook: Codebook, corpus: Corpus, rows: Rows, semantic: bool, labelled: Labelled
) -> Trainer:
    spread = corpus.concordance.spread
    issues = [node.issue for node in outline_of(codebook)]
    index: dict[int | None, int] = {issue.pk: at for at, issue in enumerate(issues)}
    topics = [Topic(issue.name, issue.definition, index.get(issue.parent_id)) for issue in issues]
    pool = corpus.features(rows, semantic)
    stance = codebook.kind == Codebook.Kind.STANCE
    method = stance_learner if stance else partial(make_learner, codebook.method)
    learner = method(pool, spread[rows], topics, corpus.described(describe(topics), semantic))
    ids = [issue.pk for issue in issues]
    return Trainer(learner, semantic, rows, pool, ids, corpus.first_lessons(semantic), labelled)
