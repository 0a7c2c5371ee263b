"""The prediction job, for dockets too large to be predicted within a round."""

import numpy as np

from annotator.actions.arrays import save_arrays
from annotator.actions.opinions import request_sums
from annotator.jobs.corpora import corpus_for
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus, Lessons, Rows, Trainer, trainer_for, uses_vectors
from annotator.models import Codebook
from annotator.selectors.predictions import predictions_name
from learning.types import MAX_PREDICTED_ISSUES, Predictions

CHUNK = 20_000


class PredictionTable:
    """Collects predictions, to be published as selectors.predictions.Predicted."""

    def __init__(self, corpus: Corpus) -> None:
        shape = (len(corpus.concordance), MAX_PREDICTED_ISSUES)
        self.issues = np.zeros(shape, np.int64)
        self.percent = np.zeros(shape, np.uint8)
        self.covered = np.zeros(shape[0], bool)

    def add(self, rows: Rows, trainer: Trainer, predictions: Predictions) -> None:
        self.issues[rows] = trainer.ids(predictions)
        self.percent[rows] = (predictions.confidence * 100).round().clip(0, 99)
        self.covered[rows] = True

    def publish(self, codebook: Codebook) -> None:
        # Packed into one number each, since finding unique rows directly is slow.
        ids = np.unique(self.issues)
        shape = (len(ids),) * MAX_PREDICTED_ISSUES
        packed = np.ravel_multi_index(tuple(np.searchsorted(ids, self.issues).T), shape)
        distinct, answer = np.unique(packed, return_inverse=True)
        save_arrays(
            codebook.docket,
            predictions_name(codebook),
            answers=ids[np.column_stack(np.unravel_index(distinct, shape))],
            answer=np.where(self.covered, answer, -1).astype(np.int32),
            percent=self.percent,
        )
        request_sums(codebook.docket)


def run_prediction(run: Run) -> None:
    codebook = Codebook.objects.select_related("docket").get(pk=run.job.subject)
    corpus = corpus_for(codebook)
    body = corpus.body
    if not len(body) or not codebook.issues.exists():
        return
    embedded = corpus.embedded if uses_vectors(codebook) else body[:0]
    lessons, table = Lessons.of(codebook, corpus), PredictionTable(corpus)
    for rows, pool, semantic in (
        (embedded, embedded, True),
        (np.setdiff1d(body, embedded, assume_unique=True), body, False),
    ):
        if not len(rows):
            continue
        trainer = trainer_for(codebook, corpus, pool, semantic)
        model = trainer.fit(corpus, lessons)
        for start in range(0, len(rows), CHUNK):
            run.report("Predicting issues", int(table.covered.sum()), len(body))
            chunk = rows[start : start + CHUNK]
            table.add(chunk, trainer, model.predict(corpus.features(chunk, semantic)))
    table.publish(codebook)
