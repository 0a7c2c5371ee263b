"""Storing submissions as comments, sentences and wordings."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

import numpy as np

from analysis.sentences import Splitter, fold
from annotator.actions.bulk import insert_rows
from annotator.formats.comments import Submission
from annotator.models import Body, Comment, Import, Query, Revision, Wording
from annotator.models.text import SENTENCE

DETAILS = ("title", "submitter", "organization", "comment_on", "posted", "received")

Outcome = Import.Outcome


class CommentWriter:
    """Adds one import's submissions to its docket, which no other import may be writing to.

    `prepare` does the slow work outside any transaction, so that `write` holds its lock briefly."""

    def __init__(self, source: Import) -> None:
        self.source, self.docket = source, source.docket
        self.splitter = Splitter()
        texts = self.docket.wording_set.order_by("pk").values_list("text", flat=True)
        self.rows = {fold(text): row for row, text in enumerate(texts.iterator(10_000))}
        self.stored_wordings = len(self.rows)
        self.next_comment = self.docket.comment_set.count()
        # A file that has been read before must not undo what later files changed.
        self.repeated = self.docket.imports.filter(
            sha256=source.sha256, options=source.options, job__state="done"
        ).exists()
        self.wordings: list[str] = []
        self.comments: list[tuple[object, ...]] = []
        self.bodies: list[tuple[object, ...]] = []
        self.revised: list[tuple[Comment, Revision]] = []

    def prepare(self, submissions: Sequence[Submission]) -> Counter[tuple[Outcome, str]]:
        ids = [submission.public_id for submission in submissions]
        known = self.docket.comment_set.filter(public_id__in=ids).select_related("body")
        existing = {comment.public_id: comment for comment in known}
        return Counter(
            self._revise(existing[s.public_id], s) if s.public_id in existing else self._add(s)
            for s in submissions
        )

    def write(self) -> None:
        docket = self.docket
        first = docket.id_of(self.stored_wordings)
        wordings = [(pk, docket.pk, text) for pk, text in enumerate(self.wordings, first)]
        insert_rows(Wording, ("id", "docket_id", "text"), wordings)
        columns = ("id", "docket_id", "public_id", "status", "layout", *DETAILS)
        insert_rows(Comment, columns, self.comments)
        insert_rows(Body, ("comment_id", "text", "original"), self.bodies)
        for comment, revision in self.revised:
            comment.save()
            comment.body.save()
            revision.save()
            if "text" in revision.values:
                seats = Query.objects.filter(comment=comment)
                seats.filter(state=Query.State.OPEN).delete()
                seats.filter(state=Query.State.LEASED).update(state=Query.State.EXPIRED)
        self.stored_wordings += len(wordings)
        self.wordings, self.comments, self.bodies, self.revised = [], [], [], []

    def _add(self, submission: Submission) -> tuple[Outcome, str]:
        pk = self.docket.id_of(self.next_comment)
        self.next_comment += 1
        text, original, status = _content(submission)
        details = [_plain(getattr(submission, name)) for name in DETAILS]
        layout = self._lay_out(text)
        self.comments.append((pk, self.docket.pk, submission.public_id, status, layout, *details))
        self.bodies.append((pk, text, original))
        return Outcome.IMPORTED, _REASONS[status]

    def _revise(self, comment: Comment, submission: Submission) -> tuple[Outcome, str]:
        if comment.status == Comment.Status.WITHDRAWN and not submission.withdrawn:
            return Outcome.UNCHANGED, "Withdrawn by another import, and stays so"
        body = comment.body
        # An empty cell says nothing, so a table without text can be joined to one that has it.
        details = {name: value for name in DETAILS if (value := getattr(submission, name))}
        old = {n: _plain(getattr(comment, n)) for n in details if getattr(comment, n) != details[n]}
        text, original, status = _content(submission)
        if status != Comment.Status.NO_TEXT and (text, status) != (body.text, comment.status):
            old |= {"text": body.text, "original": body.original, "status": comment.status}
        if not old:
            return Outcome.UNCHANGED, "Already in the docket"
        if self.repeated:
            return Outcome.UNCHANGED, "A later import has a newer version"
        for name, value in details.items():
            setattr(comment, name, value)
        self.revised.append(
            (comment, Revision(comment=comment, replaced_by=self.source, values=old))
        )
        if "text" not in old:
            return Outcome.UPDATED, "Details changed"
        body.text, body.original = text, original
        comment.status, comment.layout = status, self._lay_out(text)
        return Outcome.UPDATED, "Withdrawn" if submission.withdrawn else "Text changed"

    def _lay_out(self, text: str) -> bytes:
        records = []
        for start, end, paragraph, kind, key in self.splitter.split(text):
            row = self.rows.get(key)
            if row is None:
                row = self.rows[key] = len(self.rows)
                self.wordings.append(text[start:end])
            records.append((start, end, row, paragraph, kind))
        return np.array(records, SENTENCE).tobytes()


_REASONS = {
    Comment.Status.IMPORTED.value: "New comment",
    Comment.Status.NO_TEXT.value: "New comment with no text",
    Comment.Status.WITHDRAWN.value: "New, and already withdrawn",
}


def _content(submission: Submission) -> tuple[str, str, str]:
    """Text, original and status. Withdrawn text is kept only as the original."""
    if submission.withdrawn:
        return "", submission.original or submission.text, Comment.Status.WITHDRAWN.value
    status = Comment.Status.IMPORTED if submission.text else Comment.Status.NO_TEXT
    return submission.text, submission.original, status.value


def _plain(value: str | date | None) -> str | None:
    return value.isoformat() if isinstance(value, date) else value
