"""The embedding job: one shard a run, so that dockets take turns and workers can share one."""

import numpy as np

from annotator.actions.codebooks import request_round
from annotator.actions.jobs import STRANDS, enqueue
from annotator.jobs.pretrained import encoder
from annotator.jobs.run import Run
from annotator.jobs.vectors import BLOCK, Shards
from annotator.jobs.workers import THREADS
from annotator.models import Docket, Job
from annotator.models.dockets import row_of
from annotator.selectors.concordance import concordance_of
from annotator.selectors.outline import codebook_of
from annotator.selectors.passages import wording_texts
from learning.encoder import EncoderUnavailable


def run_embedding(run: Run) -> None:
    """For a docket, it sets the strands going. For a strand, it makes that strand's next shard."""
    docket = run.job.docket
    concordance = concordance_of(docket)
    shards = Shards(docket, len(concordance))
    total = len(shards.ready)
    if shards.ready.all():
        return
    run.report("Embedding sentences", int(shards.ready.sum()), total)
    try:
        model, problem = encoder(download=True, threads=THREADS), ""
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
    left = order[~shards.ready[order]]
    if run.job.subject == docket.pk:
        strands = list(dict.fromkeys((left % STRANDS).tolist()))
    else:
        mine = left[left % STRANDS == row_of(run.job.subject)].tolist()
        strands = [row_of(run.job.subject)] * (len(mine) > 1)
        for block in mine[:1]:
            shards.write(block, model.encode(wording_texts(docket, np.array(shards.rows(block)))))
            _embedded(docket, total - len(left), Shards(docket, len(concordance)))
    for strand in strands:
        enqueue(
            Job.Kind.EMBED, docket.pk, docket.id_of(strand), done=total - len(left), total=total
        )


def _embedded(docket: Docket, before: int, shards: Shards) -> None:
    if finished := shards.ready.all():
        enqueue(Job.Kind.SKETCH, docket.pk, docket.pk)
        enqueue(Job.Kind.TEXTS, docket.pk, docket.pk)
    # Retraining whenever the embedded part has doubled keeps its cost in proportion.
    if finished or int(shards.ready.sum()).bit_length() > before.bit_length():
        request_round(codebook_of(docket))
