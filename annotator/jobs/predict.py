"""The prediction job, for dockets too large to be predicted within a round."""

import numpy as np

from annotator.actions.arrays import save_arrays
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus, Rows, trainer_for
from annotator.models import Codebook
from annotator.selectors.coding import standing_labels
from annotator.selectors.predictions import predictions_name
from learning.types import MAX_PREDICTED_ISSUES, Predictions

CHUNK = 20_000


class PredictionTable:
    """Collects predictions, to be published as selectors.predictions.Predicted."""

    def __init__(self, corpus: Corpus, issues: list[int]) -> None:
        shape = (len(corpus.concordance), MAX_PREDICTED_ISSUES)
        self.ids = np.array([0, *issues], np.int64)
        self.topics = np.zeros(shape, np.int16)
        self.percent = np.zeros(shape, np.uint8)
        self.covered = np.zeros(shape[0], bool)

    def add(self, rows: Rows, predictions: Predictions) -> None:
        self.topics[rows] = predictions.issues.clip(-1) + 1
        self.percent[rows] = (predictions.confidence * 100).round().clip(0, 99)
        self.covered[rows] = True

    def publish(self, codebook: Codebook) -> None:
        shape = (len(self.ids),) * MAX_PREDICTED_ISSUES
        packed = np.ravel_multi_index(tuple(self.topics.T), shape)
        distinct, answer = np.unique(packed, return_inverse=True)
        save_arrays(
            codebook.docket,
            predictions_name(codebook),
            answers=self.ids[np.column_stack(np.unravel_index(distinct, shape))],
            answer=np.where(self.covered, answer, -1).astype(np.int32),
            percent=self.percent,
        )


def run_prediction(run: Run) -> None:
    codebook = Codebook.objects.select_related("docket").get(pk=run.job.subject)
    corpus = Corpus(codebook.docket)
    body, embedded = corpus.concordance.body, corpus.embedded
    if not len(body) or not codebook.issues.exists():
        return
    labels = standing_labels(codebook)
    table = None
    for rows, pool, semantic in (
        (embedded, embedded, True),
        (np.setdiff1d(body, embedded, assume_unique=True), body, False),
    ):
        if not len(rows):
            continue
        trainer = trainer_for(codebook, corpus, pool, semantic)
        model = trainer.fit(corpus, labels)
        table = table or PredictionTable(corpus, trainer.issues)
        if table.ids[1:].tolist() != trainer.issues:
            return  # The outline has changed, and its round will ask for predictions again.
        for start in range(0, len(rows), CHUNK):
            run.report("Predicting issues", int(table.covered.sum()), len(body))
            chunk = rows[start : start + CHUNK]
            table.add(chunk, model.predict(corpus.features(chunk, semantic)))
    assert table
    table.publish(codebook)
