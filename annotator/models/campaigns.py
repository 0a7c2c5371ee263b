from django.db import models

from annotator.models.dockets import Numbered


class Campaign(models.Model):
    docket = models.ForeignKey("Docket", models.CASCADE, related_name="campaigns")
    name = models.CharField(max_length=200)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["docket", "name"], name="one_campaign_per_name")
        ]


class Master(models.Model):
    """A form letter. Merged campaigns keep theirs, so neither's text passes for a sender's own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="masters")
    # Row numbers of wordings, in order.
    wordings = models.JSONField()


class Variant(Numbered):
    """One version of a form letter, whatever its greeting and signature."""

    # None once a supervisor has said that it is no form letter.
    master = models.ForeignKey(Master, models.SET_NULL, null=True, related_name="variants")
    digest = models.CharField(max_length=32)
    copies = models.PositiveIntegerField()
    # The wordings that its sender wrote, and the characters in their words that are new.
    added = models.JSONField()
    added_length = models.PositiveIntegerField()
    # Whether it differs from the master at all: by what it adds, or by what it leaves out.
    edited = models.BooleanField()


class Copy(models.Model):
    """Kept apart from the comment, so that grouping a docket rewrites no wide rows."""

    comment = models.OneToOneField("Comment", models.CASCADE, primary_key=True)
    variant = models.ForeignKey(Variant, models.CASCADE, related_name="+")
