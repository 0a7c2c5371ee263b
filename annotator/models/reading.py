"""Reading whole comments: what there is to read, who reads it, and what they noted."""

from django.db import models


class ReadingTask(models.Model):
    """A comment that holds text which no other does. Derived after each import."""

    class Kind(models.TextChoices):
        MASTER = "master", "Form letter"
        ADDED = "added", "Added text"
        LETTER = "letter", "Individual"

    comment = models.OneToOneField("Comment", models.CASCADE, primary_key=True, related_name="task")
    docket = models.ForeignKey("Docket", models.CASCADE, related_name="tasks", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    # How many comments reading it accounts for.
    copies = models.PositiveIntegerField()
    priority = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["docket", "-priority", "comment"])]


class Remark(models.Model):
    docket = models.ForeignKey("Docket", models.CASCADE, related_name="%(class)ss")
    comment = models.ForeignKey("Comment", models.CASCADE, related_name="%(class)ss")
    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["pk"]


class Reading(Remark):
    """A person has read the comment. An import that changes its text removes this."""

    class Meta(Remark.Meta):
        constraints = [models.UniqueConstraint(fields=["comment", "user"], name="read_once_each")]


class Note(Remark):
    text = models.TextField()
    # The wording that it stands beside, or None for the whole comment.
    wording = models.PositiveIntegerField(null=True)


class Flag(Remark):
    class Kind(models.TextChoices):
        SUBSTANTIVE = "substantive"
        OUT_OF_SCOPE = "out-of-scope", "Out of scope"
        LATE = "late"
        PROTECTED = "protected"
        MACHINE_WRITTEN = "machine-written", "Suspected machine-written"
        FALSELY_ATTRIBUTED = "falsely-attributed", "Falsely attributed"

    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.TextField()

    class Meta(Remark.Meta):
        constraints = [models.UniqueConstraint(fields=["comment", "kind"], name="one_flag_a_kind")]


class Assignment(models.Model):
    """A comment, or an issue, that is with someone."""

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="assignments")
    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    comment = models.OneToOneField("Comment", models.CASCADE, null=True, related_name="assignment")
    issue = models.OneToOneField("Issue", models.CASCADE, null=True, related_name="assignment")
    # Set when the person took it from the queue themselves, and so holds it only for a while.
    until = models.DateTimeField(null=True)
