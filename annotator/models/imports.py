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
    # The file is this attachment's or, if it `expands`, is that attachment's table of comments.
    attachment = models.ForeignKey("Attachment", models.SET_NULL, null=True, related_name="imports")
    expands = models.BooleanField(default=False)
    name = models.TextField()
    sha256 = models.CharField(max_length=64)
    options = models.JSONField(default=dict)
    header = models.JSONField(default=list)
    # {outcome: {reason: rows}}, written with the rows that it counts, so a rerun resumes from it.
    reasons = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def supplies(self) -> bool:
        return bool(self.attachment_id) and not self.expands

    @property
    def error(self) -> str:
        failed = self.job and self.job.state == self.job.State.FAILED
        return f"{self.name}: {self.job.error}" if self.job and failed else ""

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
    # Within a zip or a folder. With no row, the whole file was rejected.
    file = models.TextField(blank=True)
    row = models.PositiveIntegerField(null=True)
    reason = models.TextField()
    cells = models.JSONField()

    @property
    def place(self) -> str:
        if self.file and self.row:
            return f"{self.file}, row {self.row}"
        return self.file or f"Row {self.row}"
