from django.core.validators import MaxValueValidator
from django.db import models

from analysis.subtopics import SUBTOPICS
from annotator import limits


class Codebook(models.Model):
    """A set of issues, with its own judgements, queue and learner."""

    class Kind(models.TextChoices):
        ISSUES = "issues"
        SUBTOPICS = "subtopics"
        STANCE = "stance"

    class Method(models.TextChoices):
        HQBCBC = "hqbcbc", "HQBCBC (default)"
        RANDOM = "random", "The default committee, with random picks"
        PAPER_HQBCBC = "paper-hqbcbc", "The 2008 paper: HQBCBC"
        PAPER_HQBCBC_CHECKED = (
            "paper-hqbcbc-checked",
            "The 2008 paper: HQBCBC with the parent check",
        )
        PAPER_HQBC = "paper-hqbc", "The 2008 paper: HQBC"
        PAPER_HQBC_CHECKED = "paper-hqbc-checked", "The 2008 paper: HQBC with the parent check"
        PAPER_QBC = "paper-qbc", "The 2008 paper: QBC"
        PAPER_RANDOM = "paper-random", "The 2008 paper: random picks"

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="codebooks")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.ISSUES)
    method = models.CharField(max_length=24, choices=Method, default=Method.HQBCBC)
    sample_percent = models.PositiveSmallIntegerField(
        default=10, validators=[MaxValueValidator(limits.SAMPLE_PERCENT)]
    )
    double_percent = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(100)]
    )
    # Each query adds the percentage, and every full hundred makes one double, so it cannot drift.
    double_credit = models.PositiveSmallIntegerField(default=0)
    outline_revision = models.PositiveIntegerField(default=0)
    # Counts every change of labels. Their number would miss corrections.
    revision = models.PositiveIntegerField(default=0)
    # The revision that the latest round started from.
    learned_revision = models.PositiveIntegerField(default=0)
    round_number = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["docket", "kind"], name="one_per_kind")]

    @property
    def noun(self) -> str:
        """What its users call one of its issues."""
        return self.kind.removesuffix("s")


EDITABLE = (Codebook.Kind.ISSUES, Codebook.Kind.SUBTOPICS)
# Code, name and definition. The stance learner relies on this order; "no issue" is "unclear".
BUILT_IN = {
    Codebook.Kind.SUBTOPICS: SUBTOPICS,
    Codebook.Kind.STANCE: (
        ("support", "Supports", "Wants the proposal adopted."),
        ("oppose", "Opposes", "Objects to the proposal, or praises an alternative to it."),
        ("propose", "Proposes", "Asks for something new, and takes neither side."),
    ),
}


class CurrentIssues(models.Manager["Issue"]):
    def get_queryset(self) -> models.QuerySet["Issue"]:
        return super().get_queryset().filter(merged_into=None, retired=False)


class Issue(models.Model):
    """One that is merged or retired keeps its row and its code, since judgements name it."""

    codebook = models.ForeignKey(Codebook, models.CASCADE, related_name="issues")
    parent = models.ForeignKey("self", models.RESTRICT, null=True, related_name="children")
    code = models.CharField(max_length=limits.ISSUE_CODE_CHARACTERS)
    name = models.CharField(max_length=limits.ISSUE_NAME_CHARACTERS)
    definition = models.TextField(blank=True)
    position = models.PositiveIntegerField()
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    retired = models.BooleanField(default=False)
    # Judgements from before this outline revision were made when the issue was still whole.
    split_revision = models.PositiveIntegerField(default=0)

    # The default, so `codebook.issues` holds only what is in the outline.
    objects = CurrentIssues()
    ever = models.Manager["Issue"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["codebook", "code"], name="one_per_code")]
