"""The claims of all of a docket's trees: gathered, and as the stance learner sees them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from django.db.models.functions import Left
from numpy.typing import NDArray

from annotator.actions.arrays import save_arrays
from annotator.actions.codebooks import request_round
from annotator.actions.opinions import request_sums
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus, Rows
from annotator.models import Codebook, Docket
from annotator.models.dockets import row_of
from annotator.models.trees import ROOT, UNIT
from annotator.selectors.outline import codebook_of
from annotator.selectors.passages import IDS_PER_QUERY, wording_texts
from annotator.selectors.texts import CLAIMS, askable, claims_of
from annotator.selectors.trees import trees_of
from learning.encoder import DIMENSIONS
from learning.features import Features
from learning.stance import claim_features

COMMENT_CHARACTERS = 4_000


def every_unit(docket: Docket) -> tuple[NDArray[np.void], NDArray[np.int32]]:
    """The units in force, and the text that each is in."""
    stored = list(trees_of(docket).order_by("pk").values_list("pk", "units").iterator())
    sizes = [len(units) // UNIT.itemsize for _, units in stored]
    texts = np.repeat(np.array([row_of(pk) for pk, _ in stored], np.int32), sizes)
    return np.frombuffer(b"".join(units for _, units in stored), UNIT), texts


def run_gathering(run: Run) -> None:
    docket = run.job.docket
    units, texts = every_unit(docket)
    roots = units["role"] == ROOT
    claims = units[roots]
    save_arrays(docket, CLAIMS, wording=claims["wording"], text=texts[roots], prior=claims["prior"])
    request_round(codebook_of(docket, Codebook.Kind.STANCE))
    request_sums(docket)


class ClaimCorpus(Corpus):
    """Only main claims, each with the whole comment in which it is made."""

    def __init__(self, codebook: Codebook) -> None:
        super().__init__(codebook.docket)
        self.claims = claims_of(self.docket)
        self.body = askable(codebook, self.concordance)
        self.version = (self.claims, self.concordance)

    @cached_property
    def embedded(self) -> Rows:
        return self.body if self.can_encode else self.body[:0]

    @cached_property
    def _claim_at(self) -> dict[int, int]:
        """A sentence that is a claim of several texts is read in the first to be analysed."""
        return {row: at for at, row in reversed(list(enumerate(self.claims.wording.tolist())))}

    def features(self, rows: Rows, semantic: bool) -> Features:
        claims = wording_texts(self.docket, rows)
        vectors = self.vectors(rows, claims) if semantic else None
        # A labelled sentence may be a claim no longer. It then stands alone.
        comments, means = list(claims), None if vectors is None else vectors.copy()
        priors = np.full((len(rows), 4), 0.25, np.float32)
        places = {n: self._claim_at[r] for n, r in enumerate(rows.tolist()) if r in self._claim_at}
        ids = {n: self.docket.id_of(self.claims.text[at]) for n, at in places.items()}
        found = {pk: (text, mean) for pk, text, mean in self._comments(sorted(set(ids.values())))}
        for n, at in places.items():
            comments[n], mean = found[ids[n]]
            if self.claims.prior[at].any():
                priors[n] = self.claims.prior[at]
            if means is not None and len(mean) == 2 * DIMENSIONS:
                means[n] = np.frombuffer(mean, "<f2")
        return claim_features(claims, comments, vectors, means, priors)

    def _comments(self, ids: list[int]) -> Iterator[tuple[int, str, bytes]]:
        for start in range(0, len(ids), IDS_PER_QUERY):
            trees = self.docket.tree_set.filter(pk__in=ids[start : start + IDS_PER_QUERY])
            yield from trees.values_list(
                "pk", Left("comment__body__text", COMMENT_CHARACTERS), "vector"
            )
