from django.db import models

from annotator import limits


class Codebook(models.Model):
    """A set of issues, with its own judgements, queue and learner."""

    class Kind(models.TextChoices):
        ISSUES = "issues"

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="codebooks")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.ISSUES)
    outline_revision = models.PositiveIntegerField(default=0)
    # Counts every change of labels. Their number would miss corrections.
    revision = models.PositiveIntegerField(default=0)
    # The revision that the latest round started from.
    learned_revision = models.PositiveIntegerField(default=0)
    round_number = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["docket", "kind"], name="one_per_kind")]


class Issue(models.Model):
    codebook = models.ForeignKey(Codebook, models.CASCADE, related_name="issues")
    parent = models.ForeignKey("self", models.RESTRICT, null=True, related_name="children")
    code = models.CharField(max_length=limits.ISSUE_CODE_CHARACTERS)
    name = models.CharField(max_length=limits.ISSUE_NAME_CHARACTERS)
    definition = models.TextField(blank=True)
    position = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["codebook", "code"], name="one_per_code")]
