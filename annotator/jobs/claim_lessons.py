"""What people's trees teach about main claims, carried over to like sentences elsewhere."""

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from annotator.actions.jobs import enqueue_strands
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus, Rows
from annotator.models import Job
from annotator.models.trees import ROOT, UNIT
from annotator.selectors.passages import IDS_PER_QUERY, wording_texts
from annotator.selectors.texts import texts_of
from annotator.selectors.trees import trees_of

# A lesson's weight, in log odds, falls from this at the same sentence to nothing at this cosine.
WEIGHT, LIKE = 8.0, 0.7
CHUNK = 20_000


class ClaimLessons:
    """The sentences that a person made a main claim (+1), or something else (-1)."""

    def __init__(self, corpus: Corpus, **only: int) -> None:
        self.corpus, self.signs = corpus, dict[int, int]()
        corrected = trees_of(corpus.docket).filter(version__isnull=False, **only)
        for packed, touched in corrected.order_by("version").values_list(
            "units", "version__touched"
        ):
            # Of a sentence's clauses a root comes last, and so decides.
            units = np.frombuffer(packed, UNIT)[touched]
            for wording, role in sorted(units[["wording", "role"]].tolist(), reverse=True):
                self.signs[wording] = 1 if role == ROOT else -1
        rows = np.array(list(self.signs), np.intp)
        self._vectors = None
        if len(rows) and corpus.can_encode:
            texts = wording_texts(corpus.docket, rows)
            self._vectors = corpus.vectors(rows, texts).astype(np.float32)

    def nudges(self, rows: Rows, vectors: NDArray[np.floating] | None) -> NDArray[np.float64]:
        """What to add to each wording's log odds of being a main claim."""
        nudges = np.zeros(len(rows))
        if vectors is not None and self._vectors is not None:
            cosines = vectors.astype(np.float32) @ self._vectors.T
            nearness = ((cosines.max(axis=1) - LIKE) / (1 - LIKE)).clip(0, 1)
            nudges = nearness * np.take(list(self.signs.values()), cosines.argmax(axis=1))
        for at in np.flatnonzero(np.isin(rows, list(self.signs))):
            nudges[at] = self.signs[rows[at]]
        return WEIGHT * nudges

    def spread(self) -> None:
        """Have the texts that these lessons bear on analysed again."""
        corpus, docket = self.corpus, self.corpus.docket
        if not self.signs or not settings.ANALYSE_ALL:
            return
        moved = np.zeros(len(corpus.concordance), bool)
        for start in range(0, len(corpus.body), CHUNK):
            rows = corpus.body[start : start + CHUNK]
            moved[rows] = self.nudges(rows, corpus.shards.read(rows)) != 0
        comments = corpus.concordance.comments_having(moved)
        text = texts_of(docket).text
        ids = [
            docket.id_of(row) for row in np.unique(text[comments[comments < len(text)]]) if row >= 0
        ]
        for start in range(0, len(ids), IDS_PER_QUERY):
            found = trees_of(docket).filter(pk__in=ids[start : start + IDS_PER_QUERY], version=None)
            found.update(basis="")
        enqueue_strands(Job.Kind.ANALYSE, docket)


def run_teaching(run: Run) -> None:
    ClaimLessons(Corpus(run.job.docket), pk=run.job.subject).spread()
