"""The round job: retrain the committee, and rank a new reserve of queries."""

import time

import numpy as np
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from annotator.actions.codebooks import lock
from annotator.actions.jobs import enqueue
from annotator.actions.queries import publish_round, seat, wording_rows
from annotator.jobs.corpora import corpus_for
from annotator.jobs.predict import PredictionTable
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus, Lessons, Trainer, live_trainer
from annotator.models import Codebook, Job, Query, Round
from annotator.models.jobs import Lane
from annotator.selectors.sample import sample_order
from learning.strategies import Model

# Enough to last everyone who is labelling until the next round is done.
RESERVE = 100
RESERVE_LIMIT = 400
WORDINGS_PREDICTED_PER_SECOND = 25_000
ENCODER_RETRY_SECONDS = 600


def run_round(run: Run) -> None:
    began = time.perf_counter()
    codebook = Codebook.objects.select_related("docket").get(pk=run.job.subject)
    with transaction.atomic():
        lock(codebook)
        codebook.learned_revision = codebook.revision
        codebook.save(update_fields=["learned_revision"])
    docket = codebook.docket
    corpus = corpus_for(codebook)
    trainer = live_trainer(codebook, corpus)
    if trainer is None:
        return
    lessons = Lessons.of(codebook, corpus)
    model = trainer.fit(corpus, lessons)
    seats = _rank(codebook, corpus, trainer, model, lessons)
    finished = Round(codebook=codebook, labels=len(lessons.seen), embedded=trainer.semantic)
    finished.seconds = time.perf_counter() - began
    publish_round(finished, seats)

    wordings = len(corpus.body)
    if len(trainer.rows) == wordings:
        table = PredictionTable(corpus)
        table.add(trainer.rows, trainer, model.predict(trainer.pool))
        table.publish(codebook)
    else:
        # Subtopics take minutes to predict, and must not keep the issues' predictions waiting.
        lane = Lane.EMBEDDING if codebook.kind == Codebook.Kind.SUBTOPICS else Lane.BULK
        enqueue(Job.Kind.PREDICT, docket.pk, codebook.pk, _rest(codebook, wordings), lane=lane)
    if not corpus.shards.ready.all():
        delay = ENCODER_RETRY_SECONDS if docket.encoder_problem else 0
        done, total = int(corpus.shards.ready.sum()), len(corpus.shards.ready)
        enqueue(Job.Kind.EMBED, docket.pk, docket.pk, delay, done=done, total=total)


def _rest(codebook: Codebook, wordings: int) -> float:
    """Between two passes of predictions, as long as one takes, so that rounds share them."""
    passes = codebook.docket.jobs.filter(kind=Job.Kind.PREDICT, subject=codebook.pk)
    seconds = wordings / WORDINGS_PREDICTED_PER_SECOND
    if passes.filter(state=Job.State.RUNNING).exists():
        return 2 * seconds
    ended = passes.aggregate(latest=Max("finished_at"))["latest"]
    return max(seconds - (timezone.now() - ended).total_seconds(), 0) if ended else 0


def _rank(
    codebook: Codebook, corpus: Corpus, trainer: Trainer, model: Model, lessons: Lessons
) -> list[Query]:
    concordance = corpus.concordance
    queue = Query.objects.filter(codebook=codebook)
    pending = wording_rows(queue.filter(state=Query.State.LEASED))
    taken = [*wording_rows(queue.filter(state=Query.State.SKIPPED)), *pending, *lessons.settled]
    aside = sample_order(codebook, concordance)
    count = min(RESERVE + 2 * len(pending), RESERVE_LIMIT)
    picks = model.rank(
        count,
        available=~np.isin(trainer.rows, taken) & ~np.isin(trainer.rows, aside),
        pending=np.flatnonzero(np.isin(trainer.rows, pending)),
        seed=codebook.round_number,
    )
    ranked = Query.Reason.RANDOM if codebook.method.endswith("random") else Query.Reason.RANKED
    seats = [
        seat(
            codebook,
            concordance,
            trainer.rows[pick.row],
            reason=ranked,
            disagreement=pick.disagreement,
            influence=pick.influence,
            suggestions=[trainer.issues[topic] for topic in pick.suggestions],
        )
        for pick in picks
    ]
    sampled = aside[~np.isin(aside, taken)][:count]
    for row, at in zip(sampled, _sample_positions(codebook, len(seats)), strict=False):
        seats.insert(
            at, seat(codebook, concordance, row, reason=ranked, purpose=Query.Purpose.SAMPLE)
        )
    for rank, each in enumerate(seats):
        each.rank = rank
    return seats


def _sample_positions(codebook: Codebook, ranked: int) -> list[int]:
    """Where sample queries go among the ranked ones, to keep their share of all that is asked."""
    share = codebook.sample_percent / 100
    asked = Query.objects.filter(
        codebook=codebook, state__in=[Query.State.LEASED, Query.State.ANSWERED]
    ).filter(purpose__in=[Query.Purpose.QUERY, Query.Purpose.SAMPLE])
    owed = share * asked.count() - asked.filter(purpose=Query.Purpose.SAMPLE).count()
    # A raised share applies from now on; it does not flood the queue with arrears.
    owed = float(np.clip(owed, -2, 2))
    positions: list[int] = []
    while share and (
        at := int(np.ceil((len(positions) + 0.5 - owed) / share - 1e-9))
    ) <= ranked + len(positions):
        positions.append(max(at, len(positions)))
    return positions
