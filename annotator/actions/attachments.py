"""Attachments: reading the files that an import brings, and settling those that wait."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from annotator import limits
from annotator.actions.audit import record
from annotator.errors import InputError
from annotator.formats.comments import comment_tables
from annotator.formats.documents import Document, DocumentReader, Problem
from annotator.formats.entries import Enclosure, Options
from annotator.formats.store import stored_path
from annotator.formats.tables import open_tables
from annotator.models import Attachment, Comment, Docket, User

State = Attachment.State

# An attachment with its text.
Part = tuple[Attachment, str]


def status_for(has_text: bool, attachments: Sequence[Attachment]) -> str:
    if any(attachment.waiting for attachment in attachments):
        return Comment.Status.INCOMPLETE.value
    return (Comment.Status.IMPORTED if has_text else Comment.Status.NO_TEXT).value


def merge_enclosures(
    parts: list[Part], enclosures: Sequence[Enclosure], reader: DocumentReader
) -> bool:
    """Bring `parts` up to date with what a source lists and holds. True if anything changed."""
    changed = False
    for enclosure in enclosures:
        at = next((at for at, (a, _) in enumerate(parts) if a.key == enclosure.key), len(parts))
        if at == len(parts):
            parts.append((Attachment(key=enclosure.key, name=enclosure.name), ""))
        attachment, text = parts[at]
        before = (attachment.pk, attachment.urls, attachment.files, attachment.state)
        attachment.urls = list(enclosure.urls) or attachment.urls
        # A file is read once, so importing it again cannot undo an admin's work. A scan gets
        # another try, since Tesseract may have been installed meanwhile.
        retry = attachment.state == State.SCANNED
        if unread := [sha for sha in enclosure.files if retry or sha not in attachment.files]:
            attachment.files = list(dict.fromkeys([*attachment.files, *unread]))
            attachment.sha256, document = _best_reading(unread, reader)
            attachment.name = enclosure.name
            attachment.state, attachment.detail = document.problem or State.READ, document.detail
            if document.text:
                attachment.pages, attachment.ocr = document.pages, document.ocr
                parts[at] = (attachment, document.text)
        after = (attachment.pk, attachment.urls, attachment.files, attachment.state)
        changed = changed or not attachment.pk or before != after or parts[at][1] != text
    return changed


def _best_reading(files: list[str], reader: DocumentReader) -> tuple[str, Document]:
    readings = []
    for sha in files:
        readings.append((sha, _read(sha, reader)))
        if not readings[-1][1].problem:
            return readings[-1]
    return max(readings, key=lambda reading: len(reading[1].text))


def _read(sha256: str, reader: DocumentReader) -> Document:
    path = stored_path(sha256)
    document = reader.read(path)
    if document.kind == "text" or document.problem == Problem.SPREADSHEET:
        with suppress(InputError):
            for table in comment_tables(path, "", Options()):
                if "text" in table.columns and (document.problem or len(table.columns) > 1):
                    detail = "It has a column of comments. Expand it, so that each one counts."
                    return replace(document, text="", problem=Problem.SPREADSHEET, detail=detail)
    if document.problem != Problem.SPREADSHEET:
        return document
    try:
        rows = (cells for table in open_tables(path, bool) for _, cells in table.read())
        text = "\n\n".join(filter(None, (" | ".join(filter(None, cells)) for cells in rows)))
    except InputError as error:
        return replace(document, problem=Problem.BROKEN, detail=str(error))
    if len(text) > limits.COMMENT_CHARACTERS:
        return replace(document, detail="It is too long to read as one comment.")
    return replace(document, text=text.strip(), problem=None, detail="")


@transaction.atomic
def settle_attachment(user: User | None, attachment: Attachment, state: str, detail: str) -> None:
    """Take it out of the queue, or with MISSING put it back."""
    comment = Comment.objects.select_for_update(no_key=True).get(pk=attachment.comment_id)
    Attachment.objects.filter(pk=attachment.pk).update(state=state, detail=detail)
    if comment.status not in Comment.GONE:
        comment.status = status_for(bool(comment.layout), list(comment.attachments.all()))
        comment.save(update_fields=["status"])
    record(
        f"attachment.{state}",
        user,
        comment.docket_id,
        comment=comment.public_id,
        file=attachment.name,
        reason=detail,
    )


def note_failed_download(docket: Docket, comment_id: str, url: str, reason: str) -> None:
    for attachment in docket.attachments.filter(comment__public_id=comment_id, state=State.MISSING):
        if url in attachment.urls:
            attachment.detail = reason
            attachment.save(update_fields=["detail"])
