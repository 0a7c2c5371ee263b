"""The job that finds a docket's distinct texts, and sets their analysis going."""

import hashlib
from collections import defaultdict
from itertools import islice

import numpy as np
from django.conf import settings
from django.db import transaction

from analysis.commenters import commenter_kind
from annotator.actions.arrays import save_arrays
from annotator.actions.bulk import insert_rows
from annotator.actions.codebooks import request_round
from annotator.actions.jobs import STRANDS, enqueue, enqueue_strands
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus
from annotator.models import Codebook, Docket, Job, ReadingTask, Tree
from annotator.models.dockets import row_of
from annotator.models.text import digest_of, letter_of
from annotator.selectors.outline import codebook_of
from annotator.selectors.texts import TEXTS

# Raise it when the shipped models change, and every docket is analysed again at its next import.
MODELS = 1
TREES_PER_WRITE = 5_000
COLUMNS = (
    *("id", "docket_id", "digest", "comment_id", "copies", "rank", "strand"),
    *("basis", "framed", "draft", "units", "vector"),
)


def run_texts(run: Run) -> None:
    docket = Docket.objects.get(pk=run.job.subject)
    run.report("Finding distinct texts")
    _find_texts(docket)
    corpus = Corpus(docket)
    settled = bool(docket.encoder_problem) or bool(corpus.shards.ready.all())
    made_of = (MODELS, docket.proposal, docket.stance_method, not docket.encoder_problem)
    basis = hashlib.blake2b(repr(made_of).encode(), digest_size=16).hexdigest()
    with transaction.atomic():
        Docket.objects.filter(pk=docket.pk).update(analysis_basis=basis)
        if settings.ANALYSE_ALL:
            enqueue_strands(Job.Kind.ANALYSE, docket)
        # Withdrawn text leaves the sums now, even if nothing is left to analyse.
        enqueue(Job.Kind.GATHER, docket.pk, docket.pk)
        enqueue(Job.Kind.FRAMES, docket.pk, docket.pk)
        if settled and settings.ANALYSE_ALL:
            request_round(codebook_of(docket, Codebook.Kind.SUBTOPICS))


def _find_texts(docket: Docket) -> None:
    senders: dict[str, list[int]] = defaultdict(list)
    lengths, kinds = {}, []
    comments = docket.comment_set.order_by("pk")
    for pk, layout, organization, master in comments.values_list(
        "pk", "layout", "organization", "copy__variant__master"
    ).iterator():
        kinds.append(commenter_kind(organization, master is not None))
        if letter := letter_of(layout):
            digest = digest_of(letter)
            senders[digest].append(pk)
            # What a form letter's sender added is short, however long the letter is.
            lengths[digest] = 0 if master else len(letter)

    masters = set(docket.tasks.filter(kind=ReadingTask.Kind.MASTER).values_list("pk", flat=True))
    order = sorted(senders, key=lambda d: (masters.isdisjoint(senders[d]), -lengths[d]))
    stored = docket.tree_set.values_list("digest", "pk", "comment_id", "copies")
    known = {digest: rest for digest, *rest in stored}
    text = np.full(len(kinds), -1, np.int32)
    gone = [Tree(pk=known[digest][0], copies=0) for digest in known.keys() - senders.keys()]
    docket.tree_set.bulk_update(gone, ["copies"], batch_size=200)
    new: list[tuple[object, ...]] = []
    changed = []
    for rank, digest in enumerate(order):
        ids = senders[digest]
        pk, *was = known.get(digest) or [docket.id_of(len(known) + len(new))]
        text[[row_of(comment) for comment in ids]] = row_of(pk)
        if not was:
            identity = (pk, docket.pk, digest, ids[0], len(ids), rank, rank % STRANDS)
            new.append((*identity, "", False, b"", b"", b""))
        elif was != [ids[0], len(ids)]:
            changed.append(Tree(pk=pk, comment_id=ids[0], copies=len(ids)))
    docket.tree_set.bulk_update(changed, ["comment", "copies"], batch_size=200)
    rows = iter(new)
    while batch := list(islice(rows, TREES_PER_WRITE)):
        with transaction.atomic():
            insert_rows(Tree, COLUMNS, batch)
    save_arrays(docket, TEXTS, text=text, sender=np.array(kinds, np.int32))
