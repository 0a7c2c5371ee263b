"""The round job: retrain the committee, and rank a new reserve of queries."""

import time

import numpy as np
from django.db import transaction

from annotator.actions.codebooks import lock
from annotator.actions.jobs import enqueue
from annotator.actions.queries import publish_round, wording_rows
from annotator.jobs.predict import PredictionTable
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus, Trainer, trainer_for
from annotator.models import Codebook, Job, Query, Round
from annotator.selectors.coding import Standing, standing_labels
from learning.strategies import Model

# Enough to last everyone who is labelling until the next round is done.
RESERVE = 100
RESERVE_LIMIT = 400
# With fewer embedded wordings than this, the terms of the whole docket make a better pool.
ENOUGH_EMBEDDED = 1500
WORDINGS_PREDICTED_PER_SECOND = 5000
ENCODER_RETRY_SECONDS = 600


def run_round(run: Run) -> None:
    began = time.perf_counter()
    codebook = Codebook.objects.select_related("docket").get(pk=run.job.subject)
    with transaction.atomic():
        lock(codebook)
        codebook.learned_revision = codebook.revision
        codebook.save(update_fields=["learned_revision"])
    docket = codebook.docket
    corpus = Corpus(docket)
    body, embedded = corpus.concordance.body, corpus.embedded
    if not len(body) or not codebook.issues.exists():
        return
    semantic = len(embedded) >= min(len(body), ENOUGH_EMBEDDED)
    trainer = trainer_for(codebook, corpus, embedded if semantic else body, semantic)
    labels = standing_labels(codebook)
    model = trainer.fit(corpus, labels)
    seats = _rank(codebook, corpus, trainer, model, labels)
    seconds = time.perf_counter() - began
    labelled = len({label.wording for label in labels})
    publish_round(
        Round(codebook=codebook, labels=labelled, embedded=semantic, seconds=seconds), seats
    )

    if len(trainer.rows) == len(body):
        table = PredictionTable(corpus, trainer.issues)
        table.add(trainer.rows, model.predict(trainer.pool))
        table.publish(codebook)
    else:
        # A large docket's predictions take a while, so rounds in quick succession share one pass.
        fresh = docket.jobs.filter(kind=Job.Kind.PREDICT).exists()
        delay = len(body) / WORDINGS_PREDICTED_PER_SECOND if fresh else 0
        enqueue(Job.Kind.PREDICT, docket.pk, codebook.pk, delay)
    if not corpus.shards.ready.all():
        delay = ENCODER_RETRY_SECONDS if docket.encoder_problem else 0
        done, total = int(corpus.shards.ready.sum()), len(corpus.shards.ready)
        enqueue(Job.Kind.EMBED, docket.pk, docket.pk, delay, done=done, total=total)


def _rank(
    codebook: Codebook, corpus: Corpus, trainer: Trainer, model: Model, labels: list[Standing]
) -> list[Query]:
    docket, concordance = corpus.docket, corpus.concordance
    queue = Query.objects.filter(codebook=codebook)
    pending = wording_rows(queue.filter(state=Query.State.LEASED))
    taken = wording_rows(queue.filter(state=Query.State.SKIPPED)) + pending
    taken += [label.wording for label in labels if not label.only_here]
    picks = model.rank(
        min(RESERVE + 2 * len(pending), RESERVE_LIMIT),
        available=~np.isin(trainer.rows, taken),
        pending=np.flatnonzero(np.isin(trainer.rows, pending)),
        seed=codebook.round_number,
    )
    return [
        Query(
            codebook=codebook,
            wording_id=docket.id_of(row := trainer.rows[pick.row]),
            comment_id=docket.id_of(concordance.first[row]),
            copies=int(concordance.spread[row]),
            reason=Query.Reason.RANKED,
            rank=rank,
            disagreement=pick.disagreement,
            influence=pick.influence,
            suggestions=[trainer.issues[topic] for topic in pick.suggestions],
        )
        for rank, pick in enumerate(picks)
    ]
