"""Times the learner: `python -m benchmarks.learner [CORPUS_FOLDER]`.

The pool and labels are synthetic, with the sizes of a large docket. Given a folder that holds
issues.csv (code,name,parent) and passages.csv (split,text,issues), it also times the encoder
and 80 rounds of ten on that corpus's pool.
"""

import argparse
import csv
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from learning.encoder import DIMENSIONS, Encoder
from learning.features import Features, count_terms
from learning.methods import make_learner
from learning.strategies import describe
from learning.types import Indexes, Topic

POOL = 20_000
LABEL_COUNTS = (0, 100, 800, 2_800, 5_000, 50_000)
PARENTS, CHILDREN = 15, 135
WORDS, SENTENCE_WORDS = 30_000, 22
ROUNDS = 80
NOTHING_PENDING = np.zeros(0, np.intp)


@contextmanager
def timed(name: str, items: int = 0, repeats: int = 1) -> Iterator[None]:
    began = time.perf_counter()
    yield
    seconds = (time.perf_counter() - began) / repeats
    rate = f"{items / seconds:12,.0f} a second" if items else ""
    print(f"{name:44}{seconds:7.3f} s{rate}", flush=True)


def invent_texts(issues: Indexes, random: np.random.Generator) -> list[str]:
    """Words of Zipfian frequency, a fifth of them peculiar to the issue."""
    words = random.zipf(1.2, (len(issues), SENTENCE_WORDS))
    words[:, ::5] += 100 * issues[:, None]
    return [" ".join(f"word{word}" for word in row) for row in (words % WORDS).tolist()]


def invent_features(issues: Indexes, random: np.random.Generator) -> Features:
    centres = np.random.default_rng(0).standard_normal((PARENTS + CHILDREN, DIMENSIONS), np.float32)
    vectors = centres[issues] + 2 * random.standard_normal((len(issues), DIMENSIONS), np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return Features(count_terms(invent_texts(issues, random)), vectors, np.roll(vectors, 1, axis=0))


def time_synthetic_docket() -> None:
    random = np.random.default_rng(1)
    topics = [
        Topic(f"Issue {index}", parent=None if index < PARENTS else index % PARENTS)
        for index in range(PARENTS + CHILDREN)
    ]
    issues = random.integers(PARENTS, len(topics), POOL + max(LABEL_COUNTS))
    texts = invent_texts(issues[:65_000], random) * 20
    with timed(f"count terms, {len(texts):,} sentences", len(texts)):
        count_terms(texts)

    sentences = invent_features(issues, random)
    descriptions = invent_features(np.arange(len(topics)), random)
    pool, weights = sentences.take(slice(POOL)), np.ones(POOL)
    with timed("prepare the pool, lexical only"):
        make_learner("hqbcbc", Features(pool.terms), weights, topics, descriptions)
    with timed("prepare the pool"):
        learner = make_learner("hqbcbc", pool, weights, topics, descriptions)
    for count in LABEL_COUNTS:
        rows = slice(POOL, POOL + count)
        examples, labels = sentences.take(rows), issues[rows, None].tolist()
        with timed(f"fit and rank 100, {count:,} labels"):
            model = learner.fit(examples, labels)
            model.rank(100, np.ones(POOL, bool), NOTHING_PENDING, seed=0)
        with timed(f"predict, {count:,} labels", POOL):
            model.predict(sentences.take(slice(POOL)))


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def time_corpus(folder: Path) -> None:
    issues = read_rows(folder / "issues.csv")
    index = {issue["code"]: position for position, issue in enumerate(issues)}
    topics = [Topic(issue["name"], parent=index.get(issue["parent"])) for issue in issues]
    passages = [row for row in read_rows(folder / "passages.csv") if row["split"] == "pool"]
    labels = [[index[code] for code in row["issues"].split(";") if code] for row in passages]
    encoder = Encoder()

    def features_of(texts: list[str]) -> Features:
        return Features(count_terms(texts), encoder.encode(texts))

    with timed(f"encode {folder.name}", len(passages)):
        pool = features_of([row["text"] for row in passages])
    weights = np.ones(len(pool))
    learner = make_learner("hqbcbc", pool, weights, topics, features_of(describe(topics)))
    available = np.ones(len(pool), bool)
    with timed(f"fit and rank 10, mean of {ROUNDS} rounds", repeats=ROUNDS):
        for seed in range(ROUNDS):
            done = np.flatnonzero(~available)
            model = learner.fit(pool.take(done), [labels[row] for row in done])
            for pick in model.rank(10, available, NOTHING_PENDING, seed):
                available[pick.row] = False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?")
    corpus = parser.parse_args().corpus
    time_synthetic_docket()
    if corpus:
        time_corpus(corpus)


if __name__ == "__main__":
    main()
