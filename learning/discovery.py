"""Groups of like sentences, named by the phrases that set them apart."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from learning.features import Features, count_terms
from learning.space import Space
from learning.types import Floats, Indexes

SMALLEST_GROUP = 4
MOST_CLUSTERS = 150
# Cosines: of a member to its group's centre, and of two centres that mean the same.
BELONGS = 0.4
SAME_GROUP = 0.5
PHRASES = 6
SKETCH_BITS = 384

_FILLER = ENGLISH_STOP_WORDS | {"don", "just", "like", "ll", "ve", "doesn", "does", "did", "isn"}


@dataclass(frozen=True)
class Group:
    rows: Indexes  # the most typical first
    phrases: list[str]
    distinctness: float  # how strongly those phrases mark it


class Placer:
    """Unit vectors for any sentences, scaled by a sample of their docket."""

    def __init__(self, sample: Features) -> None:
        # Without context, which would make neighbours alike whatever they say.
        self._space = Space(replace(sample, context=None), sample.take([]))

    def vectors(self, features: Features) -> Floats:
        return self._space.place(features).vectors

    def sketches(self, features: Features) -> Indexes:
        """The signs of random projections (Charikar's SimHash): like sentences share most bits."""
        vectors = self.vectors(features)
        planes = np.random.default_rng(0).standard_normal((SKETCH_BITS, SKETCH_BITS), np.float32)
        rotation = np.linalg.qr(planes)[0][: vectors.shape[1]]
        return np.packbits(vectors @ rotation > 0, axis=1)


def find_groups(texts: Sequence[str], vectors: Floats, misfit: Floats, count: int) -> list[Group]:
    """Up to `count` tight groups, first those that are large and that no issue accounts for.

    `misfit` is the probability that a sentence belongs under none of the existing issues."""
    if len(texts) < SMALLEST_GROUP:
        return []
    clusters = int(np.clip(1.2 * np.sqrt(len(texts)), 1, min(MOST_CLUSTERS, len(texts) // 3)))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        fitted = KMeans(clusters, n_init=2, max_iter=40, random_state=0).fit(vectors)
    centres = fitted.cluster_centers_
    centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-6)
    typical = np.einsum("ij,ij->i", vectors, centres[fitted.labels_])

    kept: dict[int, Indexes] = {}
    for cluster in np.argsort(-np.bincount(fitted.labels_, misfit, clusters), kind="stable"):
        rows = np.flatnonzero((fitted.labels_ == cluster) & (typical >= BELONGS))
        if len(rows) >= SMALLEST_GROUP and misfit[rows].mean() >= 0.5:
            rows = rows[np.argsort(-typical[rows] * misfit[rows], kind="stable")]
            twin = next((k for k in kept if centres[k] @ centres[cluster] >= SAME_GROUP), cluster)
            kept[twin] = np.concatenate([kept.get(twin, rows[:0]), rows])

    def promise(group: Group) -> float:
        return float(np.log(len(group.rows)) * misfit[group.rows].mean() ** 3 * group.distinctness)

    # Sentences that share no phrase are alike only in being short or vague.
    groups = [group for group in _named(texts, list(kept.values())) if group.phrases]
    return sorted(groups, key=promise, reverse=True)[:count]


def _named(texts: Sequence[str], groups: Sequence[Indexes]) -> list[Group]:
    counter = CountVectorizer(ngram_range=(1, 3), binary=True, min_df=2, token_pattern=r"\b\w\w+\b")
    try:
        present = counter.fit_transform(texts)
    except ValueError:  # No word occurs twice.
        return []
    phrases = counter.get_feature_names_out()
    words = [phrase.split() for phrase in phrases]
    whole = np.array(
        [w[0] not in _FILLER and w[-1] not in _FILLER and w[-1].isalpha() for w in words]
    )
    length_bonus = whole * np.sqrt([min(len(w), 2) + 0.5 * (len(w) > 1) for w in words])
    everywhere = np.asarray(present.mean(axis=0)).ravel()
    named = []
    for rows in groups:
        here = np.asarray(present[rows].mean(axis=0)).ravel()
        common = (here * len(rows) >= 3) & (here >= 0.08)
        scores = common * length_bonus * here * np.log(np.maximum(here / everywhere, 1))
        best = np.argsort(-scores, kind="stable")[: 5 * PHRASES]
        chosen = _without_repeats([str(phrases[at]) for at in best if scores[at] > 0])
        # Without the first, or sentences that merely share one word would lead.
        strength = sorted(scores[counter.vocabulary_[phrase]] for phrase in chosen)[:-1]
        text = " ".join(texts[row] for row in rows[:200])
        named.append(
            Group(rows, [_as_written(p, text) for p in chosen], float(np.sqrt(sum(strength))))
        )
    return named


def _as_written(phrase: str, text: str) -> str:
    """With the capitals and punctuation that it most often has, away from a sentence's start."""
    pattern = r"(?<=[\w,] )" + r"\W{1,2}".join(phrase.split()) + r"\b"
    spellings = Counter(" ".join(found.split()) for found in re.findall(pattern, text, re.I))
    return spellings.most_common(1)[0][0] if spellings else phrase


def _without_repeats(phrases: list[str]) -> list[str]:
    """A longer phrase takes the place of the word that it contains."""
    kept: list[tuple[str, set[int]]] = []
    for phrase, terms in zip(phrases, count_terms(phrases), strict=True):
        stems = set(terms.indices.tolist())
        overlapping = [at for at, (_, other) in enumerate(kept) if other & stems]
        if not overlapping:
            kept.append((phrase, stems))
        elif len(overlapping) == 1 and len(kept[overlapping[0]][1]) == 1 < len(stems):
            kept[overlapping[0]] = (phrase, stems)
    return [phrase for phrase, _ in kept[:PHRASES]]
