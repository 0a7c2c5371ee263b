"""What people decided. The model's predictions are never stored here."""

from django.db import models


class Target(models.Model):
    """A wording, and the comment in which a person saw it."""

    class Purpose(models.TextChoices):
        QUERY = "query"
        SAMPLE = "sample"
        AUDIT = "audit"
        SECOND = "second", "Second opinion"
        CALIBRATION = "calibration"
        CORRECTION = "correction"
        READING = "reading"
        BULK = "bulk"
        IMPORT = "import"
        ADJUDICATION = "adjudication"

    codebook = models.ForeignKey("Codebook", models.PROTECT, related_name="+")
    wording = models.ForeignKey("Wording", models.PROTECT, related_name="+")
    comment = models.ForeignKey("Comment", models.PROTECT, related_name="+")

    class Meta:
        abstract = True


class Batch(models.Model):
    """Judgements that were made in one go, and can be undone in one."""

    codebook = models.ForeignKey("Codebook", models.PROTECT, related_name="batches")
    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    purpose = models.CharField(max_length=16, choices=Target.Purpose)
    description = models.TextField()
    # Chosen by the client, so that a retry is harmless.
    key = models.CharField(max_length=64, blank=True)
    undone = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)


class Judgement(Target):
    """One person's whole answer for one target. Append-only."""

    user = models.ForeignKey("User", models.PROTECT, related_name="judgements")
    only_here = models.BooleanField(default=False)
    # Issue ids. An empty list is "no issue"; None only takes back the superseded judgement.
    issues = models.JSONField(null=True)
    purpose = models.CharField(max_length=16, choices=Target.Purpose)
    suggestion_visible = models.BooleanField()
    outline_revision = models.PositiveIntegerField()
    query = models.ForeignKey("Query", models.PROTECT, null=True, related_name="judgements")
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="judgements")
    supersedes = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # Chosen by the client, so that a retry is harmless.
    key = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_per_request")]


class Label(Target):
    """One issue of the judgement that now stands for a target. Rebuilt from judgements."""

    only_here = models.BooleanField()
    # None is "no issue".
    issue = models.ForeignKey("Issue", models.PROTECT, null=True, related_name="+")
    judgement = models.ForeignKey(Judgement, models.PROTECT, related_name="labels")
