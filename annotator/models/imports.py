from django.db import models


class Import(models.Model):
    """One file read into a docket, with an account of every row."""

    class Outcome(models.TextChoices):
        IMPORTED = "imported"
        UPDATED = "updated"
        UNCHANGED = "unchanged"
        SKIPPED = "skipped"
        REJECTED = "rejected"

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="imports")
    user = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    # None while the admin is still checking the columns.
    job = models.OneToOneField("Job", models.PROTECT, null=True, related_name="+")
    name = models.TextField()
    sha256 = models.CharField(max_length=64)
    options = models.JSONField(default=dict)
    header = models.JSONField(default=list)
    # {outcome: {reason: rows}}, written with the rows that it counts, so a rerun resumes from it.
    reasons = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def counts(self) -> dict[str, int]:
        counts = {name: sum(self.reasons.get(name, {}).values()) for name in self.Outcome.values}
        return {"rows": sum(counts.values()), **counts}

    @property
    def breakdown(self) -> list[tuple[str, str, int]]:
        return [
            (outcome, reason, count)
            for outcome in self.Outcome.values
            for reason, count in sorted(self.reasons.get(outcome, {}).items())
        ]


class RejectedRow(models.Model):
    source = models.ForeignKey(Import, models.CASCADE, related_name="rejected_rows")
    row = models.PositiveIntegerField()
    reason = models.TextField()
    cells = models.JSONField()
