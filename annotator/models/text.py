import hashlib
import json
from collections.abc import Sequence

import numpy as np
from django.db import models
from numpy.typing import NDArray

from analysis.sentences import Kind
from annotator import limits
from annotator.models.dockets import Numbered

# One sentence of a comment: its offsets in the body, and its wording's row number.
SENTENCE = np.dtype(
    [("start", "<i4"), ("end", "<i4"), ("wording", "<i4"), ("paragraph", "<i4"), ("kind", "u1")]
)


def body_of(layout: bytes | memoryview) -> NDArray[np.void]:
    sentences = np.frombuffer(layout, SENTENCE)
    return sentences.compress(sentences["kind"] == Kind.BODY.value)


def letter_of(layout: bytes | memoryview) -> tuple[int, ...]:
    """The wordings of a comment, without its greeting and signature."""
    return tuple(body_of(layout)["wording"].tolist())


def digest_of(letter: Sequence[int]) -> str:
    return hashlib.blake2b(json.dumps(letter).encode(), digest_size=16).hexdigest()


class Comment(Numbered):
    """One submission."""

    class Status(models.TextChoices):
        IMPORTED = "imported"
        NO_TEXT = "no text"
        INCOMPLETE = "attachment unread"
        WITHDRAWN = "withdrawn"
        REDACTED = "redacted"

    # These keep their row and ID, and nothing to read.
    GONE = (Status.WITHDRAWN, Status.REDACTED)

    public_id = models.CharField(max_length=limits.ID_CHARACTERS)
    status = models.CharField(max_length=24, choices=Status)
    title = models.TextField(blank=True)
    submitter = models.TextField(blank=True)
    organization = models.TextField(blank=True)
    comment_on = models.TextField(blank=True)
    posted = models.DateField(null=True)
    received = models.DateField(null=True)
    # Packed SENTENCE records. Rows of their own would number millions.
    layout = models.BinaryField()

    class Meta:
        # With the id in them, SQLite lists and filters comments without reading their wide rows.
        indexes = [
            models.Index(fields=["docket", "status", "id"]),
            models.Index(fields=["docket", "id", "posted", "received"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["docket", "public_id"], name="one_comment_per_id")
        ]

    @property
    def sentences(self) -> NDArray[np.void]:
        return np.frombuffer(self.layout, SENTENCE)

    @property
    def body_sentences(self) -> NDArray[np.void]:
        return body_of(self.layout)

    @property
    def letter(self) -> tuple[int, ...]:
        return letter_of(self.layout)


class Body(models.Model):
    """A comment's text, kept apart so that lists of comments stay narrow."""

    comment = models.OneToOneField(Comment, models.CASCADE, primary_key=True)
    # What was typed into the form, which is `own_length` long, and then the attachments' text.
    text = models.TextField(blank=True)
    own_length = models.PositiveIntegerField()
    # As it arrived, where that differs: markup, line ends.
    original = models.TextField(blank=True)

    @property
    def own_text(self) -> str:
        return self.text[: self.own_length]

    @property
    def attachment_text(self) -> str:
        return self.text[self.own_length :].lstrip()


class Revision(models.Model):
    """The values of a comment that a later import replaced."""

    comment = models.ForeignKey(Comment, models.CASCADE, related_name="revisions")
    replaced_by = models.ForeignKey("Import", models.PROTECT, related_name="+")
    values = models.JSONField()

    @property
    def changed(self) -> list[str]:
        return [name.replace("_", " ") for name in self.values if name != "original"]


class Wording(Numbered):
    """One distinct sentence of a docket, as it was first written. Labels hang here."""

    text = models.TextField()
