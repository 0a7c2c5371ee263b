"""Whether a sentence speaks well or ill of its subject, by the weights that we train."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from analysis.opinions.words import plain, stems

WEIGHTS_FILE = "weights/opinions.npz"


def terms(text: str) -> list[str]:
    """Its distinct stems. Those that follow a negation are terms of their own."""
    before, *after = plain(text).replace(" no ", " not ").split(" not ")
    negated = [
        f"-{stem}" if at < 2 else stem for part in after for at, stem in enumerate(stems(part))
    ]
    return list(dict.fromkeys([*stems(before), *negated]))


def polarity(text: str) -> float:
    """Naive Bayes over the terms, in log-odds."""
    lexicon, _ = _weights()
    return sum(lexicon.get(term, 0.0) for term in terms(text))


def tones(sentences: Sequence[str], vectors: NDArray[np.floating] | None) -> NDArray[np.float64]:
    """The log-odds that each is praise."""
    by_words = np.tanh(np.array([polarity(sentence) for sentence in sentences]) / 3) * 2
    if vectors is None:
        return by_words
    return np.asarray((by_words + vectors.astype(np.float32) @ _weights()[1]) / 2)


@cache
def _weights() -> tuple[dict[str, float], NDArray[np.float32]]:
    with files("analysis").joinpath(WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
        lexicon = dict(zip(saved["terms"].tolist(), saved["polarity"].tolist(), strict=True))
        return lexicon, saved["direction"]
