"""Taking redacted text out of a comment, its attachments and its history."""

from collections.abc import Mapping

from analysis.redaction import Cut
from annotator.models import Assignment, Attachment, Comment, ReadingTask, Redaction
from annotator.selectors.redactions import FREE_DETAILS, cut_of, hits_of, holds

WITHHELD = "The original is withheld, since it holds redacted text."


def erase_comment(redaction: Redaction, comment: Comment, moves: Mapping[int, int]) -> None:
    """Sentences keep their number and order, on which trees and excerpts rest."""
    body, cut = comment.body, cut_of(redaction, comment)
    for attachment in comment.attachments.all():
        _erase_attachment(redaction, cut, attachment)
    for revision in comment.revisions.all():
        for name in {*FREE_DETAILS, "text"} & revision.values.keys():
            revision.values[name] = redaction.scrub(revision.values[name])
        revision.values.pop("original", None)
        revision.save()
    for name in FREE_DETAILS:
        setattr(comment, name, "" if redaction.whole else redaction.scrub(getattr(comment, name)))
    if redaction.whole:
        comment.status, comment.layout = Comment.Status.REDACTED, b""
        body.text, body.own_length = redaction.marker, len(redaction.marker)
        ReadingTask.objects.filter(comment=comment).delete()
        Assignment.objects.filter(comment=comment).delete()
    else:
        sentences = comment.sentences.copy()
        for hit in hits_of(cut, comment):
            sentences["wording"][hit.at] = moves[hit.wording]
        for edge in ("start", "end"):
            sentences[edge] = [cut.moved(offset) for offset in sentences[edge].tolist()]
        comment.layout = sentences.tobytes()
        body.text, body.own_length = cut.text, cut.moved(body.own_length)
    # Markup can spell the words in ways that no search would find.
    body.original = ""
    comment.save(update_fields=["status", "layout", *FREE_DETAILS])
    body.save()


def _erase_attachment(redaction: Redaction, cut: Cut, attachment: Attachment) -> None:
    if holds(redaction, cut, attachment):
        withhold(attachment)
    attachment.name = redaction.scrub(attachment.name)
    if redaction.whole:
        attachment.state, attachment.key = Attachment.State.DISMISSED, str(attachment.pk)
        attachment.start, attachment.end, attachment.pages, attachment.urls = 0, 0, [], []
        attachment.imports.filter(job=None).delete()
    else:
        start = cut.moved(attachment.start)
        attachment.pages = [cut.moved(attachment.start + at) - start for at in attachment.pages]
        attachment.start, attachment.end = start, cut.moved(attachment.end)
    attachment.save()


def withhold(attachment: Attachment) -> None:
    """Its hash stays in `files`, so that no import reads the file again."""
    attachment.sha256, attachment.detail = "", WITHHELD
