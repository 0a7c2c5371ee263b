"""The analysis jobs: trees and stances for a few texts a run, and after those their frames."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length

from analysis.arguments.types import Letter
from analysis.frames.parser import ParserUnavailable
from annotator.actions.jobs import STRANDS, enqueue
from annotator.errors import InputError
from annotator.jobs.analyst import Analyst
from annotator.jobs.claim_lessons import ClaimLessons
from annotator.jobs.pretrained import encoder, frame_reader
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus
from annotator.jobs.workers import THREADS
from annotator.models import Docket, Framing, Job, Tree
from annotator.models.dockets import row_of
from annotator.models.text import SENTENCE
from annotator.models.trees import pack, unpack
from annotator.selectors.passages import IDS_PER_QUERY, wording_texts
from annotator.selectors.trees import trees_of

TEXTS_PER_RUN = 60
SENTENCES_PER_RUN = 1_000
# While more blocks than this wait to be embedded, only the first texts are analysed, and they
# are encoded twice. With fewer, waiting for the vectors is quicker.
LONG_WAIT, FIRST_TEXTS = 32, 200
# While analysis goes on, sums are made again this often, or less often in a large docket.
SUMS_SECONDS, TEXTS_SUMMED_PER_SECOND = 25, 200


def run_analysis(run: Run) -> None:
    docket = run.job.docket
    corpus, trees = Corpus(docket), trees_of(docket)
    if not docket.encoder_problem and (missing := int((~corpus.shards.ready).sum())):
        trees = trees.filter(rank__lt=FIRST_TEXTS if missing > LONG_WAIT else 0)
    run.report("Analysing arguments")
    mine = trees.filter(strand=row_of(run.job.subject))
    if batch := _next(mine.exclude(basis=docket.analysis_basis)):
        _analyse(corpus, batch)
        follows, left = Job.Kind.GATHER, trees.exclude(basis=docket.analysis_basis)
    elif (batch := _next(mine.filter(framed=False))) and _frame(corpus, batch):
        follows, left = Job.Kind.FRAMES, trees.filter(framed=False)
    else:
        return
    pause = max(SUMS_SECONDS, batch[-1].rank * STRANDS / TEXTS_SUMMED_PER_SECOND)
    enqueue(follows, docket.pk, docket.pk, pause if left.exists() else 0)
    enqueue(Job.Kind.ANALYSE, docket.pk, run.job.subject)


def run_tree(run: Run) -> None:
    """For a comment that someone has open."""
    docket = run.job.docket
    corpus, trees = Corpus(docket), trees_of(docket).filter(pk=run.job.subject)
    if batch := _next(trees.exclude(basis=docket.analysis_basis)):
        _analyse(corpus, batch)
        enqueue(Job.Kind.GATHER, docket.pk, docket.pk, len(corpus.concordance) / 10_000)
    if (batch := _next(trees.filter(framed=False))) and _frame(corpus, batch):
        enqueue(Job.Kind.FRAMES, docket.pk, docket.pk, SUMS_SECONDS)


def _next(trees: QuerySet[Tree]) -> list[Tree]:
    sizes = trees.order_by("rank").values_list("pk", Length("comment__layout"))
    chosen, sentences = [], 0
    for pk, size in sizes[:TEXTS_PER_RUN]:
        if sentences < SENTENCES_PER_RUN:
            chosen.append(pk)
            sentences += size // SENTENCE.itemsize
    found = Tree.objects.filter(pk__in=chosen).select_related("comment").order_by("rank")
    return [tree for tree in found if tree.describes(tree.comment)]


@lru_cache(maxsize=2)
def _analyst(proposal: str, method: str) -> Analyst:
    return Analyst(proposal, method, THREADS)


def _analyse(corpus: Corpus, trees: Sequence[Tree]) -> None:
    docket = corpus.docket
    letters = [tree.comment.letter for tree in trees]
    rows = np.unique([row for letter in letters for row in letter]).astype(np.intp)
    texts = wording_texts(docket, rows)
    vectors = corpus.vectors(rows, texts).astype(np.float32) if corpus.can_encode else None
    nudges, inputs = ClaimLessons(corpus).nudges(rows, vectors), []
    for tree, letter in zip(trees, letters, strict=True):
        at = np.searchsorted(rows, letter)
        paragraphs = tree.comment.body_sentences["paragraph"].tolist()
        its_vectors = None if vectors is None else vectors[at]
        inputs.append(Letter([texts[n] for n in at], paragraphs, its_vectors, nudges[at]))
    try:
        analyst = _analyst(docket.proposal, docket.stance_method)
    except ParserUnavailable as error:
        raise InputError(f"The paper’s rules need frames. {error}") from error
    updates = []
    for tree, letter, given, found in zip(
        trees, letters, inputs, analyst.analyse(inputs), strict=True
    ):
        draft = units = pack(found.tree, letter, found.priors)
        if tree.version_id:
            theirs = unpack(tree.units)
            units = pack(theirs, letter, analyst.priors(given, theirs))
        mean = b"" if given.vectors is None else given.vectors.mean(axis=0).astype("<f2").tobytes()
        updates.append((tree, {"draft": draft, "units": units, "vector": mean}))
    with transaction.atomic():
        for tree, values in updates:
            # A tree that someone has changed meanwhile stays theirs, and is analysed again.
            unchanged = Tree.objects.filter(pk=tree.pk, version=tree.version_id)
            unchanged.update(basis=docket.analysis_basis, **values)


def _frame(corpus: Corpus, trees: Sequence[Tree]) -> bool:
    docket = corpus.docket
    try:
        reader, problem = frame_reader(), ""
    except ParserUnavailable as error:
        reader, problem = None, str(error)
    if problem != docket.parser_problem:
        Docket.objects.filter(pk=docket.pk).update(parser_problem=problem)
    if reader is None:
        return False
    ids = sorted({docket.id_of(row) for tree in trees for row in tree.comment.letter})
    for start in range(0, len(ids), IDS_PER_QUERY):
        wanted = set(ids[start : start + IDS_PER_QUERY])
        wanted -= set(Framing.objects.filter(pk__in=wanted).values_list("pk", flat=True))
        rows = np.array([row_of(pk) for pk in wanted], np.intp)
        readings = reader.read(wording_texts(docket, rows))
        actions = [request.action for reading in readings for request in reading.requests]
        encoded = encoder(threads=THREADS).encode(actions) if corpus.can_encode else ()
        vectors = (vector.astype("<f2").tobytes() for vector in encoded)
        Framing.objects.bulk_create(
            (
                Framing(
                    wording_id=pk,
                    **reading._asdict(),
                    vectors=b"".join(next(vectors, b"") for _ in reading.requests),
                )
                for pk, reading in zip(wanted, readings, strict=True)
            ),
            ignore_conflicts=True,
        )
    Tree.objects.filter(pk__in=[tree.pk for tree in trees]).update(framed=True)
    return True
