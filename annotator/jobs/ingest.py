"""The import job: rows to comments, in chunks that a rerun carries on from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from django.db import transaction

from annotator.actions.audit import record
from annotator.actions.codebooks import request_round
from annotator.actions.comments import CommentWriter
from annotator.actions.jobs import enqueue
from annotator.formats.comments import CommentTable, Entry, Options, Rejected, Skipped, Submission
from annotator.formats.store import stored_path
from annotator.jobs.indexing import index_docket
from annotator.jobs.run import Run
from annotator.models import Import, Job, RejectedRow

CHUNK_ROWS = 2000
CHUNK_CHARACTERS = 2_000_000


def run_import(run: Run) -> None:
    source = Import.objects.select_related("docket").get(pk=run.job.subject)
    docket = source.docket
    run.report("Checking the file")
    table = CommentTable(stored_path(source.sha256), docket.public_id, Options(**source.options))
    total = table.survey()
    source.header = table.table.header
    writer = CommentWriter(source)
    for chunk in _chunks(islice(table.entries(), source.counts["rows"], None)):
        rejected = [entry for entry in chunk if isinstance(entry, Rejected)]
        outcomes = writer.prepare([entry for entry in chunk if isinstance(entry, Submission)])
        outcomes += Counter(
            (Import.Outcome.SKIPPED, e.reason) for e in chunk if isinstance(e, Skipped)
        )
        outcomes += Counter((Import.Outcome.REJECTED, entry.reason) for entry in rejected)
        for (outcome, reason), count in outcomes.items():
            reasons = source.reasons.setdefault(outcome.value, {})
            reasons[reason] = reasons.get(reason, 0) + count
        with transaction.atomic():
            run.report("Reading comments", source.counts["rows"], total)
            writer.write()
            RejectedRow.objects.bulk_create(
                RejectedRow(source=source, **e._asdict()) for e in rejected
            )
            source.save(update_fields=["header", "reasons"])
    del writer
    run.report("Indexing sentences", total, total)
    index_docket(docket)
    with transaction.atomic():
        record("import.finish", source.user, docket.pk, file=source.name, **source.counts)
        enqueue(Job.Kind.EMBED, docket.pk, docket.pk)
        enqueue(Job.Kind.SKETCH, docket.pk, docket.pk)
        for codebook in docket.codebooks.all():
            request_round(codebook)


def _chunks(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    chunk: list[Entry] = []
    size = 0
    for entry in entries:
        chunk.append(entry)
        size += len(entry.text) if isinstance(entry, Submission) else 0
        if len(chunk) == CHUNK_ROWS or size > CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
