"""Storing submissions as comments, sentences and wordings."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date

import numpy as np

from analysis.redaction import words_of
from analysis.sentences import Splitter, fold
from annotator.actions.attachments import Part, merge_enclosures, status_for
from annotator.actions.bulk import insert_rows
from annotator.actions.campaigns import leave_campaigns
from annotator.actions.erasing.imports import Copies, scrub_parts
from annotator.formats.documents import DocumentReader
from annotator.formats.entries import Submission
from annotator.models import (
    Attachment,
    Body,
    Comment,
    Import,
    Query,
    Redaction,
    Revision,
    Waiver,
    Wording,
)
from annotator.models.text import SENTENCE
from annotator.selectors.passages import every_wording
from annotator.selectors.redactions import redactions_by_id, scrubbed

DETAILS = ("title", "submitter", "organization", "comment_on", "posted", "received")

Outcome = Import.Outcome
WITHDRAWN = Comment.Status.WITHDRAWN.value

KEPT_OUT = "; redacted words were kept out"
_NEW = {
    Comment.Status.IMPORTED.value: "New comment",
    Comment.Status.NO_TEXT.value: "New comment with no text",
    Comment.Status.INCOMPLETE.value: "New comment with an attachment still to be read",
    WITHDRAWN: "New, and already withdrawn",
}


class CommentWriter:
    """Adds one import's submissions to its docket, which no other import may be writing to.

    `prepare` does the slow work outside any transaction, so that `write` holds its lock briefly."""

    def __init__(self, source: Import, reader: DocumentReader) -> None:
        self.source, self.docket, self.reader = source, source.docket, reader
        self.splitter = Splitter()
        self.rows = {fold(text): row for row, text in enumerate(every_wording(self.docket))}
        # Redaction can make two wordings alike, so there may be more of them than of keys.
        self.stored_wordings = self.docket.wording_set.count()
        self.copies = Copies(self.docket, self.splitter)
        self.next_comment = self.docket.comment_set.count()
        # A file that has been read before must not undo what later files changed.
        self.repeated = self.docket.imports.filter(
            sha256=source.sha256, options=source.options, job__state="done"
        ).exists()
        self._clear()

    def _clear(self) -> None:
        self.wordings: list[str] = []
        self.comments: list[tuple[object, ...]] = []
        self.bodies: list[tuple[object, ...]] = []
        self.attachments: list[Attachment] = []
        self.redactions: list[Redaction] = []
        self.revised: list[tuple[Comment, Revision]] = []

    def prepare(self, submissions: Sequence[Submission]) -> Counter[tuple[Outcome, str]]:
        """No two of the submissions may have the same ID."""
        known = self.docket.comment_set.filter(public_id__in=[s.public_id for s in submissions])
        existing = {
            c.public_id: c for c in known.select_related("body").prefetch_related("attachments")
        }
        redacted = redactions_by_id(self.docket, existing)
        return Counter(
            self._revise(existing[s.public_id], s, redacted[s.public_id])
            if s.public_id in existing
            else self._add(s)
            for s in submissions
        )

    def write(self) -> None:
        docket = self.docket
        first = docket.id_of(self.stored_wordings)
        wordings = [(pk, docket.pk, text) for pk, text in enumerate(self.wordings, first)]
        insert_rows(Wording, ("id", "docket_id", "text"), wordings)
        columns = ("id", "docket_id", "public_id", "status", "layout", *DETAILS)
        insert_rows(Comment, columns, self.comments)
        insert_rows(Body, ("comment_id", "text", "own_length", "original"), self.bodies)
        Redaction.objects.bulk_create(self.redactions)
        for attachment in (attachment for attachment in self.attachments if attachment.pk):
            attachment.save()
        Attachment.objects.bulk_create(a for a in self.attachments if not a.pk)
        for comment, revision in self.revised:
            comment.save()
            comment.body.save()
            revision.save()
        if replaced := [comment.pk for comment, r in self.revised if "attachments" in r.values]:
            files = Attachment.objects.filter(comment__in=replaced).values("pk")
            docket.waivers.filter(kind=Waiver.Kind.ATTACHMENT, subject__in=files).delete()
        if rewritten := [comment.pk for comment, r in self.revised if "text" in r.values]:
            leave_campaigns(rewritten)
            docket.readings.filter(comment__in=rewritten).delete()
            on_comments = docket.waivers.filter(kind__in=[Waiver.Kind.UNREAD, Waiver.Kind.FLAGGED])
            on_comments.filter(subject__in=rewritten).delete()
            withdraw_from_queue(rewritten)
        self.stored_wordings += len(wordings)
        self._clear()

    def _add(self, submission: Submission) -> tuple[Outcome, str]:
        pk = self.docket.id_of(self.next_comment)
        self.next_comment += 1
        parts: list[Part] = []
        if not submission.withdrawn:
            merge_enclosures(parts, submission.enclosures, self.reader)
        redactions = self._extend_redactions(pk, submission, parts)
        submission = scrubbed(submission, redactions)
        scrub_parts(parts, redactions)
        own, original = submission.text, submission.original
        if submission.withdrawn:
            own, original = "", original or own
        text, layout = self._compose(pk, own, parts)
        status = (
            WITHDRAWN if submission.withdrawn else status_for(bool(text), [a for a, _ in parts])
        )
        details = [_plain(getattr(submission, name)) for name in DETAILS]
        self.comments.append((pk, self.docket.pk, submission.public_id, status, layout, *details))
        self.bodies.append((pk, text, len(own), original))
        return Outcome.IMPORTED, _NEW[status] + (KEPT_OUT if redactions else "")

    def _extend_redactions(
        self, pk: int, submission: Submission, parts: list[Part]
    ) -> list[Redaction]:
        found = self.copies.redactions_for([submission.text, *(text for _, text in parts)])
        self.redactions += [redaction.extended_to(pk) for redaction in found]
        return found

    def _revise(
        self, comment: Comment, submission: Submission, redactions: list[Redaction]
    ) -> tuple[Outcome, str]:
        if comment.status == Comment.Status.REDACTED:
            return Outcome.UNCHANGED, "Redacted, and stays so"
        submission = scrubbed(submission, redactions)
        if redactions and words_of(submission.text) == words_of(comment.body.own_text):
            # The stored text has a marker in each sentence that the words ran through.
            submission = submission._replace(text=comment.body.own_text)
        outcome, reason = self._update(comment, submission, redactions)
        return outcome, reason + (KEPT_OUT if redactions else "")

    def _update(
        self, comment: Comment, submission: Submission, redactions: list[Redaction]
    ) -> tuple[Outcome, str]:
        if comment.status == WITHDRAWN:
            return Outcome.UNCHANGED, "Withdrawn, and stays so"
        body = comment.body
        # An empty cell says nothing, so a table without text can be joined to one that has it.
        details = {name: value for name in DETAILS if (value := getattr(submission, name))}
        old = {n: _plain(getattr(comment, n)) for n in details if getattr(comment, n) != details[n]}
        own, original = body.own_text, body.original
        if submission.text and submission.text != own:
            own, original = submission.text, submission.original
        differs = bool(old) or own != body.own_text
        if differs and self.repeated:
            return Outcome.UNCHANGED, "A later import has a newer version"
        parts = [(a, body.text[a.start : a.end]) for a in comment.attachments.all()]
        if submission.withdrawn:
            own, original, parts = "", "", [(attachment, "") for attachment, _ in parts]
        elif merge_enclosures(parts, submission.enclosures, self.reader):
            old["attachments"] = None
        elif not differs:
            return Outcome.UNCHANGED, "Already in the docket"

        scrub_parts(parts, redactions)
        reason = "Attachments changed" if "attachments" in old else "Details changed"
        reason = "Text changed" if own != body.own_text else reason
        text, layout = self._compose(comment.pk, own, parts)
        if text != body.text:
            # Only then, since redacted text might not split as it did when it was labelled.
            comment.layout = layout
            old |= {"text": body.text, "original": body.original}
        body.text, body.own_length, body.original = text, len(own), original
        status = (
            WITHDRAWN if submission.withdrawn else status_for(bool(text), [a for a, _ in parts])
        )
        if status != comment.status:
            old["status"] = comment.status
        for name, value in (details | {"status": status}).items():
            setattr(comment, name, value)
        self.revised.append(
            (comment, Revision(comment=comment, replaced_by=self.source, values=old))
        )
        return Outcome.UPDATED, "Withdrawn" if submission.withdrawn else reason

    def _compose(self, comment_id: int, own: str, parts: list[Part]) -> tuple[str, bytes]:
        """The whole text and its layout. Each part is split alone, as the letter that it is."""
        text, records = own, self._sentences(own, 0, 0)
        for attachment, part in parts:
            text += "\n\n" if text and part else ""
            attachment.docket, attachment.comment_id = self.docket, comment_id
            attachment.start, attachment.end = len(text), len(text) + len(part)
            self.attachments.append(attachment)
            records += self._sentences(part, len(text), records[-1][3] + 1 if records else 0)
            text += part
        return text, np.array(records, SENTENCE).tobytes()

    def _sentences(self, text: str, offset: int, paragraphs: int) -> list[tuple[int, ...]]:
        records: list[tuple[int, ...]] = []
        for start, end, paragraph, kind, key in self.splitter.split(text):
            row = self.rows.get(key)
            if row is None:
                row = self.rows[key] = self.stored_wordings + len(self.wordings)
                self.wordings.append(text[start:end])
            records.append((offset + start, offset + end, row, paragraphs + paragraph, kind))
        return records


def withdraw_from_queue(comments: Collection[int]) -> None:
    seats = Query.objects.filter(comment__in=comments)
    seats.filter(state=Query.State.OPEN).delete()
    seats.filter(state=Query.State.LEASED).update(state=Query.State.EXPIRED)


def _plain(value: str | date | None) -> str | None:
    return value.isoformat() if isinstance(value, date) else value
