"""From coded sentences to the agency's answers: excerpts, concerns and responses."""

import numpy as np
from django.db import models
from numpy.typing import NDArray


class Excerpt(models.Model):
    """Neighbouring sentences that people coded with one issue, in every comment that has them.

    Derived from labels. One that no longer exists keeps its row, and so remembers its concern."""

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="excerpts", db_index=False)
    issue = models.ForeignKey("Issue", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=32)
    wordings = models.JSONField()
    live = models.BooleanField(default=True)
    # Packed row numbers: of all its comments, and of the first of each distinct text among them.
    packed_comments = models.BinaryField()
    packed_texts = models.BinaryField()
    submissions = models.PositiveIntegerField()
    texts = models.PositiveIntegerField()

    concern = models.ForeignKey("Concern", models.SET_NULL, null=True, related_name="excerpts")
    # A writer's reason why it needs no response, or empty.
    set_aside = models.TextField(blank=True)
    # The model's suggestion: a concern that exists, or the id of the excerpt that leads its group.
    offered = models.ForeignKey("Concern", models.SET_NULL, null=True, related_name="+")
    group = models.BigIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["docket", "live", "concern", "issue"])]
        constraints = [models.UniqueConstraint(fields=["issue", "digest"], name="one_per_passage")]

    @property
    def comments(self) -> NDArray[np.int32]:
        return np.frombuffer(self.packed_comments, "<i4")


class Response(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        REVIEW = "review", "In review"
        APPROVED = "approved"

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="responses")
    text = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    owner = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    # None until someone has said.
    rule_changed = models.BooleanField(null=True)
    # Counts changes to it and to what it answers, so that nobody approves what they did not see.
    revision = models.PositiveIntegerField(default=0)


class Concern(models.Model):
    """One point that commenters make under an issue."""

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="concerns")
    issue = models.ForeignKey("Issue", models.PROTECT, related_name="+")
    statement = models.TextField(blank=True)
    response = models.ForeignKey(Response, models.PROTECT, related_name="concerns")
    quotation = models.ForeignKey(Excerpt, models.SET_NULL, null=True, related_name="+")
    # Of all its live excerpts together.
    submissions = models.PositiveIntegerField(default=0)
    texts = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]


class ResponseEvent(models.Model):
    """A step in a response's history. Append-only."""

    response = models.ForeignKey(Response, models.CASCADE, related_name="events")
    # None when new comments reopened it.
    user = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    what = models.TextField()
    # The whole text after an edit, of the response or of a concern; otherwise empty.
    text = models.TextField(blank=True)
    # Chosen by the client, so that a retry is harmless.
    key = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Waiver(models.Model):
    """A supervisor's sign-off on one gap in the coverage."""

    class Kind(models.TextChoices):
        REJECTED = "rejected", "Imports with rejected rows"
        ATTACHMENT = "attachment", "Unreadable attachments"
        UNREAD = "unread", "Unique text that nobody has read"
        FLAGGED = "flagged", "Comments flagged substantive, with no excerpt"
        EXCERPT = "excerpt", "Excerpts in no concern"
        CONCERN = "concern", "Concerns with no approved response"

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="waivers", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    # The id of the import, attachment, comment, excerpt or concern.
    subject = models.BigIntegerField()
    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    reason = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["docket", "kind", "subject"], name="one_per_gap")
        ]
