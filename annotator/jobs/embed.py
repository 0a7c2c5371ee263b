"""The embedding job: one shard a run, so that dockets take turns."""

import os
from datetime import timedelta

import numpy as np
from django.utils import timezone

from annotator.actions.codebooks import request_round
from annotator.actions.jobs import enqueue
from annotator.jobs.pretrained import encoder
from annotator.jobs.run import Run
from annotator.jobs.vectors import BLOCK, Shards
from annotator.models import Docket, Job, Judgement
from annotator.selectors.concordance import concordance_of
from annotator.selectors.passages import wording_texts
from learning.encoder import EncoderUnavailable

QUIET_AFTER = timedelta(seconds=30)


def _threads() -> int:
    """Every core, or half of them while anyone is labelling."""
    latest = Judgement.objects.order_by("pk").values_list("created_at", flat=True).last()
    labelling = latest and timezone.now() - latest < QUIET_AFTER
    return max((os.cpu_count() or 1) // 2, 1) if labelling else 0


def run_embedding(run: Run) -> None:
    docket = Docket.objects.get(pk=run.job.subject)
    concordance = concordance_of(docket)
    shards = Shards(docket, len(concordance))
    if shards.ready.all():
        return
    total = len(shards.ready)
    run.report("Embedding sentences", int(shards.ready.sum()), total)
    try:
        model, problem = encoder(download=True, threads=_threads()), ""
    except EncoderUnavailable as error:
        model, problem = None, str(error)
    if problem != docket.encoder_problem:
        Docket.objects.filter(pk=docket.pk).update(encoder_problem=problem)
    if model is None:
        return

    # The blocks with the most copied sentences first, then the rest in random order.
    repeats = np.bincount(np.arange(len(concordance)) // BLOCK, (concordance.spread - 1).clip(0))
    order = np.lexsort((np.random.default_rng(0).random(total), -(repeats // BLOCK)))
    block = int(order[~shards.ready[order]][0])
    shards.write(block, model.encode(wording_texts(docket, np.array(shards.rows(block)))))

    done = int(shards.ready.sum())
    if done < total:
        enqueue(Job.Kind.EMBED, docket.pk, docket.pk, done=done, total=total)
    else:
        enqueue(Job.Kind.SKETCH, docket.pk, docket.pk)
    # Retraining whenever the embedded part has doubled keeps its cost in proportion.
    if done == total or done.bit_count() == 1:
        for codebook in docket.codebooks.all():
            request_round(codebook)
