"""Comments' argument trees and their claims' stances, with whichever models this machine has."""

import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.arguments.trees import TreeBuilder
from analysis.arguments.types import Letter, Role, Unit
from analysis.opinions.paper import PaperReader
from analysis.opinions.proposal import Proposal
from analysis.opinions.reader import Judge, OpinionReader, claims_of
from analysis.opinions.types import CLAIM_STANCES, Stance
from analysis.sentences import Kind, Splitter
from annotator.jobs.pretrained import encoder, entailer, frame_reader
from learning.encoder import EncoderUnavailable
from learning.features import Features, count_terms
from learning.stance import claim_features, likeliest, stance_learner
from learning.strategies import Learner
from learning.types import Predictions, Topic

logger = logging.getLogger(__name__)

METHODS = ("default", "paper")


class Analysed(NamedTuple):
    tree: list[Unit]
    priors: NDArray[np.float32]  # a row for each root, a column for each of CLAIM_STANCES


class Analyst:
    """`problem` says why there is no entailment model, if there is none.

    The paper's method raises ParserUnavailable without spaCy's model.
    """

    def __init__(self, proposal: str, method: str = "default", threads: int = 0) -> None:
        if method not in METHODS:
            raise ValueError(f"Unknown method {method!r}. Choose from: {', '.join(METHODS)}.")
        about, self.problem = Proposal(proposal), ""
        self._reader = (
            PaperReader(about, frame_reader().read)
            if method == "paper"
            else OpinionReader(about, self._judge(threads))
        )
        self._builder = TreeBuilder(about.summary, _vector(about.summary))

    def analyse(self, letters: Sequence[Letter]) -> list[Analysed]:
        trees = [self._builder.build(letter) for letter in letters]
        return list(map(Analysed, trees, self._reader.priors(letters, trees)))

    def priors(self, letter: Letter, tree: Sequence[Unit]) -> NDArray[np.float32]:
        """For a tree that a person has changed."""
        return self._reader.priors([letter], [tree])[0]

    def _judge(self, threads: int) -> Judge | None:
        try:
            return entailer(download=True, threads=threads).judge
        except EncoderUnavailable as error:
            self.problem = str(error)
            logger.info("Stances rest on cue phrases and tone alone. %s", error)
            return None


def letters_of(
    comments: Sequence[Sequence[str]], encode: Callable[[list[str]], NDArray[np.float32]] | None
) -> list[Letter]:
    """From each comment's parts: its own text and its attachments', each a letter of its own."""
    splitter, bodies = Splitter(), []
    for parts in comments:
        body: list[tuple[str, int]] = []
        for part in parts:
            first = body[-1][1] + 1 if body else 0
            found = (each for each in splitter.split(part) if each.kind == Kind.BODY)
            body += [(part[each.start : each.end], first + each.paragraph) for each in found]
        bodies.append(body)
    distinct = dict.fromkeys(text for body in bodies for text, _ in body)
    rows = {text: row for row, text in enumerate(distinct)}
    vectors = encode(list(rows)) if encode else None
    return [
        Letter(
            [text for text, _ in body],
            [paragraph for _, paragraph in body],
            None if vectors is None else vectors[[rows[text] for text, _ in body]],
        )
        for body in bodies
    ]


class Claims:
    """Every root of some letters, as the pool of the stance learner, outside any docket."""

    def __init__(self, letters: Sequence[Letter], analysed: Sequence[Analysed]) -> None:
        self._counts = [len(each.priors) for each in analysed]
        self.owners = np.repeat(np.arange(len(letters)), self._counts)
        claims, comments, claim_vectors, comment_vectors = [], [], [], []
        for letter, (tree, priors) in zip(letters, analysed, strict=True):
            claims += claims_of(letter, tree)
            comments += [" ".join(letter.sentences)] * len(priors)
            if letter.vectors is not None and len(priors):
                claim_vectors += [letter.vectors[u.sentence] for u in tree if u.role is Role.ROOT]
                comment_vectors += [letter.vectors.mean(axis=0)] * len(priors)
        self.pool = claim_features(
            claims,
            comments,
            np.array(claim_vectors) if claim_vectors else None,
            np.array(comment_vectors) if comment_vectors else None,
            np.array([row for each in analysed for row in each.priors]),
        )

    def learner(self) -> Learner:
        names = [stance.value for stance in CLAIM_STANCES[:-1]]
        topics, descriptions = list(map(Topic, names)), Features(count_terms(names))
        return stance_learner(self.pool, np.ones(len(self.pool)), topics, descriptions)

    def stances(self, predictions: Predictions) -> list[list[tuple[Stance, float]]]:
        """For each letter, each claim's stance and confidence."""
        # NO_ISSUE is -1, and so the last of CLAIM_STANCES: unclear.
        answers = (CLAIM_STANCES[at] for at in predictions.issues[:, 0].tolist())
        return self._by_letter(zip(answers, predictions.confidence[:, 0].tolist(), strict=True))

    def unaided(self, method: str) -> list[list[tuple[Stance, float]]]:
        """The stances before any label. The paper's rules learn nothing from other comments."""
        if method == "paper":
            return self.stances(likeliest(np.asarray(self.pool.prior)))
        return self.stances(self.learner().fit(self.pool.take([]), []).predict(self.pool))

    def _by_letter(
        self, claims: Iterator[tuple[Stance, float]]
    ) -> list[list[tuple[Stance, float]]]:
        return [list(islice(claims, count)) for count in self._counts]


def _vector(summary: str) -> NDArray[np.float32] | None:
    try:
        return encoder().encode([summary])[0] if summary else None
    except EncoderUnavailable:
        return None
