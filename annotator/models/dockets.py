import uuid

from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower

from annotator import limits
from annotator.errors import ConflictError

ROW_BITS = 32
LAST_ROW = (1 << ROW_BITS) - 1


class DeletedError(ConflictError):
    """Ends a request or a job that began before the deletion."""

    def __init__(self) -> None:
        super().__init__("The docket has been deleted.")


class CurrentDockets(models.Manager["Docket"]):
    def get_queryset(self) -> models.QuerySet["Docket"]:
        return super().get_queryset().filter(deleted_at=None)


class Docket(models.Model):
    class StanceMethod(models.TextChoices):
        DEFAULT = "default", "Entailment against the proposal (default)"
        PAPER = "paper", "The 2006 paper’s rules on polarity and topic"

    public_id = models.CharField(
        "docket ID",
        max_length=64,
        unique=True,
        validators=[
            RegexValidator(
                r"\A[A-Za-z0-9][A-Za-z0-9._-]*\Z",
                "A docket ID has only letters, digits, dots, hyphens and underscores.",
            )
        ],
    )
    title = models.CharField(max_length=500, blank=True)
    proposal = models.TextField(blank=True, max_length=limits.PROPOSAL_CHARACTERS)
    # Names the docket's feature files and cached arrays, since a new database reuses ids.
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    # Why sentences are not being embedded, or empty.
    encoder_problem = models.TextField(blank=True)
    # Likewise why frames are not being read.
    parser_problem = models.TextField(blank=True)
    stance_method = models.CharField(
        max_length=12, choices=StanceMethod, default=StanceMethod.DEFAULT
    )
    # A digest of all that analysis depends on. A tree with another is out of date.
    analysis_basis = models.CharField(max_length=32, blank=True)
    # Likewise of the labels and the text from which its excerpts were last made.
    excerpt_basis = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # A deleted docket keeps its row until a job has removed all that it held.
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects = CurrentDockets()
    ever = models.Manager["Docket"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("public_id"),
                name="one_docket_per_id",
                violation_error_message="There is already a docket with this ID.",
            )
        ]

    def id_of(self, row: int) -> int:
        """The primary key of this docket's comment or wording with that row number."""
        return self.id << ROW_BITS | int(row)

    def comment_count(self) -> int:
        """Comments are numbered without gaps, so nothing need be counted."""
        last = self.comment_set.order_by("-pk").values_list("pk", flat=True).first()
        return 0 if last is None else row_of(last) + 1


def row_of(pk: int) -> int:
    return pk & LAST_ROW


class Numbered(models.Model):
    """Counted from 0 within a docket, so that its row number indexes the docket's arrays."""

    id = models.BigIntegerField(primary_key=True)
    docket = models.ForeignKey(Docket, models.CASCADE)

    class Meta:
        abstract = True

    @property
    def row(self) -> int:
        return row_of(self.pk)


class Arrays(models.Model):
    """Derived NumPy arrays, replaced whole: one write where SQL rows would need millions."""

    docket = models.ForeignKey(Docket, models.CASCADE)
    name = models.CharField(max_length=40)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["docket", "name"], name="one_per_name")]
