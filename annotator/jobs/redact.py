"""The redaction job. It shares the imports' lock, so nothing else is changing the docket's text."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice

from django.db import connection, transaction
from django.utils import timezone

from annotator.actions.campaigns import leave_campaigns
from annotator.actions.codebooks import request_round
from annotator.actions.comments import withdraw_from_queue
from annotator.actions.erasing.comments import erase_comment
from annotator.actions.erasing.quotations import erase_quotations
from annotator.actions.erasing.wordings import Survey, copy_tree, erase_wordings
from annotator.actions.jobs import text_changed
from annotator.jobs.grouping import group_comments
from annotator.jobs.indexing import index_docket
from annotator.jobs.run import Run
from annotator.jobs.runner import SILENCE
from annotator.jobs.vectors import Shards
from annotator.models import Comment, Docket, Framing, Group, Job, Label, Redaction
from annotator.models.text import digest_of
from annotator.selectors.concordance import concordance_of
from annotator.selectors.redactions import comments_with, unfinished

STEP = "Redacting"
COMMENTS_PER_WRITE = 200
MERGED_PAGES = 500
# The jobs that store words or vectors of the text that they read.
READERS = (Job.Kind.EMBED, Job.Kind.ANALYSE, Job.Kind.TREE, Job.Kind.FRAMES, Job.Kind.DISCOVER)


def run_redaction(run: Run) -> None:
    docket = run.job.docket
    if not (redactions := list(unfinished(docket))):
        return
    run.report(STEP)
    _on_sqlite("PRAGMA secure_delete=ON")
    # An import that failed halfway leaves the concordance behind the comments.
    index_docket(docket)
    for redaction in redactions:
        _erase(run, redaction)
        _forget(redaction)
        index_docket(docket)
    if _outlast_readers(run):
        for redaction in redactions:
            _forget(redaction)
        index_docket(docket)
    group_comments(run, docket)
    _compact()
    with transaction.atomic():
        run.report(STEP)
        docket.redactions.filter(pk__in=[each.pk for each in redactions]).update(done=True)
        text_changed(docket)
        for codebook in docket.codebooks.all():
            request_round(codebook)


def _erase(run: Run, redaction: Redaction) -> None:
    docket, survey = redaction.docket, Survey(redaction)
    [[first]] = _chunks(docket, [redaction.comment_id])
    survey.add(first)
    if redaction.everywhere:
        # On a rerun, the first comment may have lost the sentences already.
        rows = comments_with(docket, [*survey.texts, *(old for old, _ in redaction.moves)])
        others = [pk for pk in map(docket.id_of, rows) if pk != first.pk]
        for done, chunk in enumerate(_chunks(docket, others)):
            run.report("Finding the words", done * COMMENTS_PER_WRITE, len(others))
            for comment in chunk:
                survey.add(comment)
    erase_quotations(survey)
    with transaction.atomic():
        run.report(STEP)
        erase_wordings(survey)
    ids = [first.pk, *sorted(survey.comments - {first.pk})]
    for done, chunk in enumerate(_chunks(docket, ids)):
        with transaction.atomic():
            run.report(STEP, done * COMMENTS_PER_WRITE, len(ids))
            _erase_comments(redaction, chunk)


def _chunks(docket: Docket, ids: Iterable[int]) -> Iterator[list[Comment]]:
    comments = docket.comment_set.select_related("body").order_by("pk")
    remaining = iter(ids)
    while chunk := list(islice(remaining, COMMENTS_PER_WRITE)):
        yield list(comments.filter(pk__in=chunk).prefetch_related("attachments", "revisions"))


def _erase_comments(redaction: Redaction, comments: list[Comment]) -> None:
    docket, moves = redaction.docket, dict(redaction.moves)
    letters = {comment.pk: digest_of(comment.letter) for comment in comments}
    corrected = docket.tree_set.filter(digest__in=letters.values(), version__isnull=False)
    trees, moved = {tree.digest: tree for tree in corrected}, []
    for comment in comments:
        erase_comment(redaction, comment, moves)
        if digest_of(comment.letter) != letters[comment.pk]:
            moved.append(comment.pk)
            if not redaction.whole and (tree := trees.get(letters[comment.pk])):
                copy_tree(tree, comment, moves)
    leave_campaigns(moved)
    for note in docket.notes.filter(comment__in=letters, wording__isnull=False):
        note.wording = moves.get(note.wording, note.wording)
        note.save(update_fields=["wording"])
    if redaction.whole:
        withdraw_from_queue(letters)
        Label.objects.filter(comment__in=letters, only_here=True).delete()
    Redaction.objects.bulk_create(
        redaction.extended_to(pk) for pk in letters if pk != redaction.comment_id
    )


def _forget(redaction: Redaction) -> None:
    """Drop what models made of the old text. The jobs that follow make it again."""
    docket = redaction.docket
    rewritten = [old for old, new in redaction.moves if old == new]
    Shards(docket, len(concordance_of(docket))).discard(rewritten)
    with transaction.atomic():
        for row in rewritten:
            Framing.objects.filter(pk=docket.id_of(row)).delete()
        trees = docket.tree_set.filter(comment__redactions__reason=redaction.reason)
        trees.update(basis="", framed=False, vector=b"")
        if rewritten:
            docket.mergedframes.all().delete()
            docket.requestgroups.all().delete()
            Group.objects.filter(codebook__docket=docket).delete()


def _outlast_readers(run: Run) -> bool:
    """Wait for the jobs that may have read the old text. True if there may have been any."""
    readers = run.job.docket.jobs.filter(kind__in=READERS)
    running = readers.filter(state=Job.State.RUNNING)
    started = list(running.values_list("pk", flat=True))
    while running.filter(pk__in=started, heartbeat_at__gt=timezone.now() - SILENCE).exists():
        run.report("Waiting for other work on the old text")
        time.sleep(0.5)
    return bool(started) or readers.filter(finished_at__gte=run.job.due_at).exists()


def _compact() -> None:
    """FTS5 keeps deleted words until it merges its segments, and the WAL keeps old pages."""
    merge = "INSERT INTO wording_search (wording_search, rank) VALUES ('merge', {})"
    # In steps, so that others can write. The negative one makes a merge of every segment start.
    pages = -MERGED_PAGES
    while _on_sqlite(merge.format(pages)) > 1:
        pages = MERGED_PAGES
    if not connection.in_atomic_block:
        _on_sqlite("PRAGMA wal_checkpoint(TRUNCATE)")


def _on_sqlite(statement: str) -> int:
    """How many rows it changed."""
    if connection.vendor != "sqlite":
        return 0
    with connection.cursor() as cursor:
        before: int = connection.connection.total_changes
        cursor.execute(statement)
        return int(connection.connection.total_changes - before)
