"""The embedding job: one shard a run, so that dockets take turns."""

import numpy as np

from annotator.actions.codebooks import request_round
from annotator.actions.jobs import enqueue
from annotator.jobs.pretrained import encoder
from annotator.jobs.run import Run
from annotator.jobs.vectors import BLOCK, Shards, spare_threads
from annotator.models import Docket, Job
from annotator.selectors.concordance import concordance_of
from annotator.selectors.outline import codebook_of
from annotator.selectors.passages import wording_texts
from learning.encoder import EncoderUnavailable


def run_embedding(run: Run) -> None:
    docket = Docket.objects.get(pk=run.job.subject)
    concordance = concordance_of(docket)
    shards = Shards(docket, len(concordance))
    if shards.ready.all():
        return
    total = len(shards.ready)
    run.report("Embedding sentences", int(shards.ready.sum()), total)
    try:
        model, problem = encoder(download=True, threads=spare_threads()), ""
    except EncoderUnavailable as error:
        model, problem = None, str(error)
    if problem != docket.encoder_problem:
        Docket.objects.filter(pk=docket.pk).update(encoder_problem=problem)
        enqueue(Job.Kind.TEXTS, docket.pk, docket.pk)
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
        enqueue(Job.Kind.TEXTS, docket.pk, docket.pk)
    # Retraining whenever the embedded part has doubled keeps its cost in proportion.
    if done == total or done.bit_count() == 1:
        request_round(codebook_of(docket))
