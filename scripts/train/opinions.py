"""Rebuilds the tone model: python -m scripts.train.opinions DATA

An argument for banning something speaks ill of it, so each argument's stance is turned by its
topic's direction.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

import analysis
from analysis.opinions.proposal import Proposal
from analysis.opinions.tone import WEIGHTS_FILE, terms
from benchmarks.corpora.stance import Argument, read_arguments
from learning.encoder import Encoder

FEWEST_TOPICS = 4  # a term of fewer is a subject, and no verdict
SMOOTHING = 3
# Topics whose direction cannot be told from one verb.
_TWISTED = re.compile(
    r"\b(?:not|no|never|harm\w*|offence|illegal|fight|oppose|bad|against)\b", re.I
)


def naive_bayes(arguments: list[Argument], praise: NDArray[np.bool_]) -> dict[str, float]:
    """A term counts once for each topic and tone, or the largest topics would fill the lexicon."""
    seen = {
        (term, argument.topic, bool(tone))
        for argument, tone in zip(arguments, praise, strict=True)
        for term in set(terms(argument.text)) - set(terms(argument.topic))
    }
    good, bad = (Counter(term for term, _, tone in seen if tone == side) for side in (True, False))
    balance = good.total() / bad.total()
    return {
        term: float(np.log((good[term] / balance + SMOOTHING) / (bad[term] + SMOOTHING)))
        for term, count in sorted((good + bad).items())
        if count >= FEWEST_TOPICS
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--threads", type=int, default=0)
    args = parser.parse_args()
    arguments = [each for each in read_arguments(args.data) if not _TWISTED.search(each.topic)]
    sizes = Counter(each.topic for each in arguments)
    more = {topic: Proposal(topic).direction > 0 for topic in sizes}
    praise = np.array([each.supports == more[each.topic] for each in arguments])
    lexicon = naive_bayes(arguments, praise)
    vectors = Encoder(threads=args.threads).encode([each.text for each in arguments])
    model = LogisticRegression(C=3, fit_intercept=False, class_weight="balanced", max_iter=300)
    model.fit(vectors, praise, [sizes[each.topic] ** -0.5 for each in arguments])
    np.savez_compressed(
        Path(analysis.__file__).parent / WEIGHTS_FILE,
        terms=np.array(list(lexicon)),
        polarity=np.array(list(lexicon.values()), np.float16),
        direction=model.coef_[0].astype(np.float32),
    )
    print(f"{len(arguments):,} arguments on {len(sizes):,} topics; {len(lexicon):,} terms")


if __name__ == "__main__":
    main()
