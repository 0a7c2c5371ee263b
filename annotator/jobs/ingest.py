"""The import job: rows to comments, in chunks that a rerun carries on from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from django.db import transaction

from annotator import limits
from annotator.actions.attachments import settle_attachment
from annotator.actions.audit import record
from annotator.actions.codebooks import request_round
from annotator.actions.comments import CommentWriter
from annotator.actions.jobs import text_changed
from annotator.formats.documents import DocumentReader
from annotator.formats.entries import Enclosure, Entry, Options, Rejected, Skipped, Submission
from annotator.formats.sources import Source
from annotator.formats.store import stored_path
from annotator.jobs.grouping import group_comments
from annotator.jobs.indexing import index_docket
from annotator.jobs.run import Run
from annotator.models import Attachment, Import, RejectedRow
from annotator.selectors.outline import codebook_of

CHUNK_ROWS = 2000
CHUNK_CHARACTERS = 2_000_000
# Reading a file can take minutes, so few go in one chunk.
CHUNK_FILES = 10

Outcome = Import.Outcome


def run_import(run: Run) -> None:
    source = Import.objects.select_related("docket", "attachment").get(pk=run.job.subject)
    docket, attachment = source.docket, source.attachment
    run.report("Checking the file")
    if attachment and source.supplies:
        supplied = Enclosure(attachment.key, source.name, files=(source.sha256,))
        _store(run, source, [Submission(attachment.comment.public_id, enclosures=(supplied,))])
    else:
        path, options = stored_path(source.sha256), Options(**source.options)
        with Source(path, source.name, docket.public_id, options) as upload:
            upload.survey()
            source.header = upload.tables[0].table.header if upload.tables else []
            entries = upload.entries()
            _store(run, source, _within(attachment, entries) if attachment else entries, upload)
    run.report("Indexing sentences")
    index_docket(docket)
    group_comments(run, docket)
    with transaction.atomic():
        if attachment and source.expands and not source.counts["rejected"]:
            detail = f"Its {source.counts['rows']:,} rows were imported as comments."
            settle_attachment(source.user, attachment, Attachment.State.EXPANDED, detail)
        record("import.finish", source.user, docket.pk, file=source.name, **source.counts)
        text_changed(docket)
        request_round(codebook_of(docket))


def _within(attachment: Attachment, entries: Iterable[Entry]) -> Iterator[Entry]:
    """A commenter's spreadsheet gets IDs under its own, so it can overwrite no other comment."""
    prefix = f"{attachment.comment.public_id[:100]}/{attachment.key[:40]}/"
    for entry in entries:
        if isinstance(entry, Submission):
            entry = entry._replace(public_id=prefix + entry.public_id, withdrawn=False)
            if len(entry.public_id) > limits.ID_CHARACTERS:
                entry = Rejected("The ID is too long", cells=(entry.public_id, entry.text))
        yield entry


def _store(
    run: Run, source: Import, entries: Iterable[Entry], upload: Source | None = None
) -> None:
    with DocumentReader() as reader:
        writer = CommentWriter(source, reader)
        for chunk in _chunks(islice(entries, source.counts["rows"], None)):
            rejected = [entry for entry in chunk if isinstance(entry, Rejected)]
            outcomes = writer.prepare([entry for entry in chunk if isinstance(entry, Submission)])
            outcomes += Counter(
                (Outcome.SKIPPED, e.reason) for e in chunk if isinstance(e, Skipped)
            )
            outcomes += Counter(
                (Outcome.REJECTED, e.reason if e.row else "The file cannot be read")
                for e in rejected
            )
            for (outcome, reason), count in outcomes.items():
                reasons = source.reasons.setdefault(outcome.value, {})
                reasons[reason] = reasons.get(reason, 0) + count
            with transaction.atomic():
                run.report("Reading comments", *((upload.done, upload.total) if upload else ()))
                writer.write()
                RejectedRow.objects.bulk_create(
                    RejectedRow(source=source, **e._asdict()) for e in rejected
                )
                source.save(update_fields=["header", "reasons"])


def _chunks(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """A comment that comes again, from another file or sheet, starts a new chunk."""
    chunk: list[Entry] = []
    ids: set[str] = set()
    size = files = 0
    for entry in entries:
        full = len(chunk) >= CHUNK_ROWS or size > CHUNK_CHARACTERS or files >= CHUNK_FILES
        if full or (isinstance(entry, Submission) and entry.public_id in ids):
            yield chunk
            chunk, ids, size, files = [], set(), 0, 0
        chunk.append(entry)
        if isinstance(entry, Submission):
            ids.add(entry.public_id)
            size += len(entry.text)
            files += sum(bool(enclosure.files) for enclosure in entry.enclosures)
    if chunk:
        yield chunk
