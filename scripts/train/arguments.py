"""Fit the argument models on CDCP's training split, Pang and Lee's set and the written examples.

    python -m scripts.train.arguments ../shared/data [--validate]

With --validate nothing is written: it prints cross-validated figures and the feature ablation.
"""

import argparse
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score
from sklearn.neural_network import MLPClassifier

from analysis.arguments.models import (
    POLICY,
    TYPES,
    Models,
    affine,
    context_features,
    in_context,
    link_features,
    nearby_pairs,
    root_features,
    sentence_features,
    weights_path,
    with_softmax,
)
from analysis.arguments.passage import BUCKETS, Flags, Floats, Passage, Proposal, buckets, grams
from benchmarks.corpora.cdcp import read_cdcp
from benchmarks.corpora.subjectivity import read_subjectivity
from learning.encoder import Encoder
from scripts.train.arguments_examples import EXAMPLES

T = TypeVar("T")

CDCP_PROPOSAL = "Rules for debt collection: notices, disputes, calls to consumers and lawsuits."
FOLDS = 5
HIDDEN = 24
TYPE_C = 4.0
HEAD_C = 1.5
ROOT_C = 0.3
WRITTEN_WEIGHT = 8.0  # they are few, and the only examples of a position on a rule


@dataclass
class Example:
    passage: Passage
    paragraphs: list[int]
    proposal: Proposal
    roots: list[bool]
    types: list[str]  # empty for a written example, which has no links either
    links: set[tuple[int, int]]


def read_examples(data: Path, encoder: Encoder | None) -> list[Example]:
    def passage(sentences: list[str]) -> Passage:
        return Passage(sentences, encoder.encode(sentences) if encoder else None)

    def proposal(text: str) -> Proposal:
        return Proposal(text, encoder.encode([text])[0] if encoder else None)

    examples = []
    debts = proposal(CDCP_PROPOSAL)
    for texts, types, links in read_cdcp(data, test=False):
        roots = _conclusions(types, links)
        examples.append(Example(passage(texts), [0] * len(texts), debts, roots, types, links))
    for subject, comments in EXAMPLES.items():
        for comment in comments.strip().split("\n\n"):
            marked = " ".join(comment.split()).split("|")
            paragraphs = np.cumsum(["¶" in text for text in marked]).tolist()
            texts, roots = [text.lstrip("¶*") for text in marked], ["*" in text for text in marked]
            examples.append(
                Example(passage(texts), paragraphs, proposal(subject), roots, [], set())
            )
    return examples


def _conclusions(types: list[str], links: set[tuple[int, int]]) -> list[bool]:
    """CDCP marks no claims. What supports nothing, and asks or is supported, stands in."""
    sources, targets = {source for source, _ in links}, {target for _, target in links}
    return [
        at not in sources and (kind == "policy" or (at in targets and "policy" not in types))
        for at, kind in enumerate(types)
    ]


def fit_subjectivity(data: Path) -> Floats:
    shares = []
    for sentences in read_subjectivity(data):
        found = [at for words in Passage(sentences, None).words for at in buckets(words)]
        counts = np.bincount(found, minlength=BUCKETS) + 1
        shares.append(np.log(counts / counts.sum()))
    odds: Floats = shares[0] - shares[1]
    return odds


def _weights(model: LogisticRegression) -> Floats:
    return np.vstack([model.coef_.T, model.intercept_])


def _sentence_matrix(examples: list[Example]) -> sparse.csr_array:
    rows = [grams(words) for example in examples for words in example.passage.words]
    counts = np.array([len(row) for row in rows])
    values = np.repeat(counts**-0.5, counts)
    words = sparse.csr_array(
        (values, np.concatenate(rows), [0, *counts.cumsum()]), (len(rows), BUCKETS)
    )
    dense = np.vstack([sentence_features(example.passage) for example in examples])
    return sparse.hstack([words, dense], format="csr")


def _root_weights(examples: list[Example]) -> Floats:
    return np.array([1 if e.types else WRITTEN_WEIGHT for e in examples for _ in e.roots], float)


def fit_heads(examples: list[Example]) -> Floats:
    """A column for each of the `HEADS`; a row for each bucket, then for each other feature."""
    cdcp = [example for example in examples if example.types]
    matrix = _sentence_matrix(cdcp)
    types = LogisticRegression(C=TYPE_C, class_weight="balanced", max_iter=300, tol=1e-3)
    columns = [_weights(types.fit(matrix, [kind for e in cdcp for kind in e.types]))]
    binary = LogisticRegression(C=HEAD_C, max_iter=300, tol=1e-3)
    for end in (0, 1):
        linked = [
            any(link[end] == at for link in e.links) for e in cdcp for at in range(len(e.types))
        ]
        columns.append(_weights(binary.fit(matrix, linked)))
    roots = [root for example in examples for root in example.roots]
    binary.fit(_sentence_matrix(examples), roots, sample_weight=_root_weights(examples))
    return np.hstack([*columns, _weights(binary)])


def _without(examples: list[T], fold: int) -> list[T]:
    return [example for at, example in enumerate(examples) if at % FOLDS != fold]


def held_out_heads(examples: list[Example]) -> list[Floats]:
    """The later models must learn from heads that are as wrong as they will be on new text."""
    folds = [fit_heads(_without(examples, fold)) for fold in range(FOLDS)]
    return [
        with_softmax(affine(_sentence_matrix([example]), folds[at % FOLDS]))
        for at, example in enumerate(examples)
    ]


def fit_context(kinds: list[int], heads: list[Floats]) -> Floats:
    """The rare types weigh more, but less than would balance them: that gave the best macro F1."""
    features = np.vstack([context_features(own) for own in heads])[: len(kinds)]
    weights = dict(enumerate((np.bincount(kinds) / len(kinds)) ** -0.5 / 2))
    return _weights(LogisticRegression(class_weight=weights, max_iter=1000).fit(features, kinds))


def fit_root(examples: list[Example], features: list[Floats]) -> Floats:
    roots = [root for example in examples for root in example.roots]
    model = LogisticRegression(C=ROOT_C, max_iter=1000)
    return _weights(model.fit(np.vstack(features), roots, _root_weights(examples)))[:, 0]


def link_table(examples: list[Example], heads: list[Floats]) -> tuple[Floats, Flags, Floats]:
    """The features, truth and fold of each pair of nearby propositions."""
    features, truth, folds = [], [], []
    for at, (example, own) in enumerate(zip(examples, heads, strict=True)):
        source, target = nearby_pairs(len(example.types))
        if len(source):
            features.append(link_features(example.passage, own, source, target))
            truth += [pair in example.links for pair in zip(source, target, strict=True)]
            folds += [at % FOLDS] * len(source)
    return np.vstack(features).astype(np.float32), np.array(truth), np.array(folds)


def fit_links(features: Floats, truth: Flags, folds: Floats) -> tuple[Floats, Floats, Floats]:
    """A network for each fold, merged into one that averages them, and their held-out log odds."""
    hidden, outputs, intercepts = [], [], []
    odds = np.empty(len(truth))
    for fold in range(FOLDS):
        network = MLPClassifier((HIDDEN,), alpha=0.05, learning_rate_init=0.003, random_state=fold)
        rest = features[folds != fold], truth[folds != fold]
        for _ in range(15):
            network.partial_fit(*rest, classes=[False, True])
        hidden.append(np.vstack([network.coefs_[0], network.intercepts_[0]]))
        outputs.append(network.coefs_[1][:, 0] / FOLDS)
        intercepts.append(network.intercepts_[1][0])
        odds[folds == fold] = logit(network.predict_proba(features[folds == fold])[:, 1])
    return np.hstack(hidden), np.append(outputs, np.mean(intercepts)), odds


def best_threshold(odds: Floats, truth: Flags, links: int) -> tuple[float, float]:
    """The best F1, and its log odds. `links` counts those out of reach too."""
    return max(
        (2 * (truth & (odds > cut)).sum() / ((odds > cut).sum() + links), float(cut))
        for cut in np.arange(-3, 0, 0.1)
    )


def _columns(features: list[dict[str, Floats]], dropped: str = "") -> list[Floats]:
    return [
        np.column_stack([block for name, block in f.items() if name != dropped]) for f in features
    ]


def report_ablation(examples: list[Example], features: list[dict[str, Floats]]) -> None:
    """How often the best sentence of a comment is a main claim, and average precision."""
    for dropped in ("nothing", *features[0]):
        columns = _columns(features, dropped)
        folds = [fit_root(_without(examples, f), _without(columns, f)) for f in range(FOLDS)]
        odds = [affine(own, folds[at % FOLDS]) for at, own in enumerate(columns)]
        line = f"  Roots without {dropped:18}"
        for name, written in (("CDCP", False), ("written", True)):
            part = [
                (example.roots, own)
                for example, own in zip(examples, odds, strict=True)
                if written != bool(example.types) and len(set(example.roots)) == 2
            ]
            first = np.mean([roots[own.argmax()] for roots, own in part])
            precision = average_precision_score(*map(np.concatenate, zip(*part, strict=True)))
            line += f"  {name}: first {first:.3f}, average precision {precision:.3f}"
        print(line)


def train(data: Path, encoder: Encoder | None, subjectivity: Floats, validate: bool) -> None:
    examples = read_examples(data, encoder)
    # CDCP's examples come first, so their sentences are the first rows of every table.
    kinds = [TYPES.index(kind) for example in examples for kind in example.types]
    alone = held_out_heads(examples)
    context = fit_context(kinds, alone)
    heads = [in_context(own, context) for own in alone]
    features = [
        root_features(e.passage, np.array(e.paragraphs), own, e.proposal, subjectivity)
        for e, own in zip(examples, heads, strict=True)
    ]
    pairs, truth, folds = link_table(examples, heads)
    hidden, output, odds = fit_links(pairs, truth, folds)
    link_f1, threshold = best_threshold(odds, truth, sum(len(e.links) for e in examples))
    guessed = np.vstack(heads)[: len(kinds), : len(TYPES)].argmax(axis=1)
    scores = f1_score(kinds, guessed, average=None)
    print(
        f"{'With' if encoder else 'Without'} vectors, cross-validated: types {scores.mean():.3f}, "
        f"policy {scores[POLICY]:.3f}, links {link_f1:.3f}"
    )
    if validate:
        report_ablation(examples, features)
        return
    weights, root = fit_heads(examples), fit_root(examples, _columns(features))
    models = Models(
        subjectivity,
        weights[:BUCKETS],
        weights[BUCKETS:],
        context,
        root,
        hidden,
        output,
        np.array(threshold),
    )
    arrays: dict[str, Any] = {name: a.astype(np.float16) for name, a in asdict(models).items()}
    np.savez_compressed(weights_path(vectors=encoder is not None), **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the argument models.")
    parser.add_argument("data", type=Path, help="the folder that holds arguments/")
    parser.add_argument("--validate", action="store_true", help="measure, and write nothing")
    args = parser.parse_args()
    subjectivity = fit_subjectivity(args.data)
    for encoder in (Encoder(threads=1), None):
        train(args.data, encoder, subjectivity, args.validate)


if __name__ == "__main__":
    main()
