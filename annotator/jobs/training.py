"""Between the database and the learner: wordings as features, labels as examples."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from annotator.jobs.indexing import NEIGHBOURS
from annotator.jobs.vectors import Shards, encoder
from annotator.models import Codebook, Docket
from annotator.selectors.arrays import load_arrays
from annotator.selectors.coding import Standing
from annotator.selectors.concordance import concordance_of
from annotator.selectors.outline import outline_of
from annotator.selectors.passages import wording_texts
from learning.encoder import EncoderUnavailable
from learning.features import Features, context_vectors, count_terms
from learning.methods import make_learner
from learning.strategies import Learner, Model, describe
from learning.types import Topic

Rows = NDArray[np.intp]

# A round ranks at most this many wordings: the most copied, and a sample of the rest.
POOL = 20_000
MOST_COPIED = POOL // 4
ROUNDS_PER_SAMPLE = 25


class Corpus:
    """A docket's wordings as they are now."""

    def __init__(self, docket: Docket) -> None:
        self.docket = docket
        self.concordance = concordance_of(docket)
        self.shards = Shards(docket, len(self.concordance))

    @property
    def embedded(self) -> Rows:
        """The wordings that this process can treat by meaning."""
        body = self.concordance.body
        rows = body[self.shards.has(body)]
        if len(rows):
            try:
                encoder()
            except EncoderUnavailable:
                return rows[:0]
        return rows

    def features(self, rows: Rows, semantic: bool) -> Features:
        texts = wording_texts(self.docket, rows)
        if not semantic:
            return Features(count_terms(texts))
        arrays: dict[str, Rows] | None = load_arrays(self.docket, NEIGHBOURS, dict)
        assert arrays
        neighbours = arrays["neighbours"][rows]
        needed = np.union1d(rows, neighbours[neighbours >= 0])
        table = self.shards.read(needed)
        known = (neighbours >= 0) & self.shards.has(neighbours)
        context = context_vectors(table, np.where(known, np.searchsorted(needed, neighbours), -1))
        vectors = table[np.searchsorted(needed, rows)]
        for missing in np.flatnonzero(~self.shards.has(rows)):
            vectors[missing] = _encode(texts[missing])
        return Features(count_terms(texts), vectors, context)


@lru_cache(maxsize=50_000)
def _encode(text: str) -> NDArray[np.float16]:
    """For the outline, and for sentences that are labelled before their shard is made."""
    return np.asarray(encoder().encode([text])[0], np.float16)


@dataclass(frozen=True)
class Trainer:
    """A learner, with the rows and issue ids that its indexes stand for."""

    learner: Learner
    semantic: bool
    rows: Rows
    pool: Features
    issues: list[int]

    def fit(self, corpus: Corpus, labels: list[Standing]) -> Model:
        sentences = corpus.concordance.sentences
        index = {pk: at for at, pk in enumerate(self.issues)}
        # Withdrawn text teaches nothing, and a label on a brand-new issue waits a round.
        usable = [
            label
            for label in labels
            if label.wording < len(sentences)
            and sentences[label.wording]
            and all(issue in index for issue in label.issues)
        ]
        examples = corpus.features(np.array([s.wording for s in usable], np.intp), self.semantic)
        return self.learner.fit(examples, [[index[pk] for pk in s.issues] for s in usable])


_latest: dict[tuple[object, ...], Trainer] = {}
KEPT_TRAINERS = 4


def trainer_for(codebook: Codebook, corpus: Corpus, rows: Rows, semantic: bool) -> Trainer:
    """A trainer whose pool is drawn from `rows`. It is kept between rounds, as it is costly."""
    sample = codebook.round_number // ROUNDS_PER_SAMPLE if len(rows) > POOL else 0
    # While shards arrive, the pool is drawn again only when they have doubled.
    whole = len(rows) == len(corpus.concordance.body)
    extent = 0 if whole else len(rows).bit_length()
    key = (codebook.pk, codebook.outline_revision, corpus.concordance, semantic, extent, sample)
    trainer = _latest.pop(key, None) or _trainer(codebook, corpus, rows, semantic, sample)
    _latest[key] = trainer
    if len(_latest) > KEPT_TRAINERS:
        del _latest[next(iter(_latest))]
    return trainer


def _trainer(codebook: Codebook, corpus: Corpus, rows: Rows, semantic: bool, seed: int) -> Trainer:
    spread = corpus.concordance.spread
    if len(rows) > POOL:
        shuffled = np.random.default_rng(seed).permutation(rows)
        chosen = np.zeros(len(rows), bool)
        chosen[np.argsort(-spread[shuffled], kind="stable")[:MOST_COPIED]] = True
        rows = np.sort([*shuffled[chosen], *shuffled[~chosen][: POOL - MOST_COPIED]])
    issues = [node.issue for node in outline_of(codebook)]
    index: dict[int | None, int] = {issue.pk: at for at, issue in enumerate(issues)}
    topics = [Topic(issue.name, issue.definition, index.get(issue.parent_id)) for issue in issues]
    texts = describe(topics)
    vectors = np.array([_encode(text) for text in texts]) if semantic else None
    pool = corpus.features(rows, semantic)
    learner = make_learner(
        "hqbcbc", pool, spread[rows], topics, Features(count_terms(texts), vectors)
    )
    return Trainer(learner, semantic, rows, pool, [issue.pk for issue in issues])
