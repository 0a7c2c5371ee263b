"""Whether a sentence speaks well or ill of its subject, by the weights that we train."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from analysis.opinions.words import FAULT, KEEP, MERIT, NEGATION, plain, stems

WEIGHTS_FILE = "weights/opinions.npz"

_GRIEVANCE = re.compile(
    rf"\b(?:{FAULT}|concern(?:s|ed)?|worr\w+|afraid|fear\w*|upset|disappoint\w+|hurt\w*|threat\w*"
    r"|harm(?:s|ed)?|damag\w+|destr\w+|ruin\w*|kill\w*|devastat\w+|severely|negative\w*|adverse\w*"
    r"|hardship|infring\w+|violat\w+|greed\w*|corrupt\w*|suffer\w*|jeopard\w+|endanger\w*|stop"
    r"|fail(?:s|ed)?|ignor\w+|lacks?|poison\w*|reconsider|why|at least|(?:at|at a|bare) minimum)\b"
    r"|\?"
)
_GLADNESS = re.compile(
    r"\b(?:benefit\w*|boost\w*|improv\w+|glad|happy|pleased|excit\w+|thrilled|grateful|eager"
    r"|appreciate(?! the opportunity| your)|excellent|wonderful|fantastic|overdue|asap"
    r"|as soon as possible|without delay|look forward"
    r"|thank you for (?!consider|read|listen|tak|allow|accept)\w+ing)\b"
)
_FEELING = re.compile(
    rf"\b(?:{MERIT}|{KEEP}|will|would|should|must|please|need\w*|want\w*|hope|believe|think|feel"
    r"|love|like|hate|support\w*|oppos\w+|against|agree|approve|yes|help\w*|risks?|vital|essential"
    r"|imperative|ha(?:s|ve) to|let"
    r"|critical\w*|crucial|valu\w+|treasure\w*|deserve\w*|problems?|important (?:to|for))\b|!"
)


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
        return np.asarray(by_words)
    return np.asarray((by_words + vectors.astype(np.float32) @ _weights()[1]) / 2)


def mood(sentence: str) -> float:
    """From -1 for a grievance to 1 for gladness, whatever the subject."""
    text = plain(sentence)
    negated = bool(NEGATION.search(text))
    glad = bool(_GLADNESS.search(text)) and not negated
    return glad - max(bool(_GRIEVANCE.search(text)), negated / 2)


def opinionated(sentence: str) -> bool:
    return bool(mood(sentence.replace("?", "")) or _FEELING.search(plain(sentence)))


@cache
def _weights() -> tuple[dict[str, float], NDArray[np.float32]]:
    with files("analysis").joinpath(WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
        lexicon = dict(zip(saved["terms"].tolist(), saved["polarity"].tolist(), strict=True))
        return lexicon, saved["direction"]
