from django.db import models

from annotator.models.labels import Target


class Round(models.Model):
    """One retraining of the committee, which ranked the pool anew."""

    codebook = models.ForeignKey("Codebook", models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    labels = models.PositiveIntegerField()
    embedded = models.BooleanField()
    seconds = models.FloatField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["codebook", "number"], name="one_per_round")]


class Query(Target):
    """A seat in the queue: one wording, to be put to one person."""

    class State(models.TextChoices):
        OPEN = "open"
        LEASED = "leased"
        ANSWERED = "answered"
        SKIPPED = "skipped"
        EXPIRED = "expired"

    class Reason(models.TextChoices):
        RANKED = "ranked"
        RANDOM = "random"
        DRAWN = "drawn"
        RETURNED = "returned"
        UNRANKED = "unranked"

    LIVE = (State.OPEN, State.LEASED)
    # Asked although the wording may have a label, to measure agreement.
    REPEATS = (Target.Purpose.SECOND, Target.Purpose.CALIBRATION)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    purpose = models.CharField(max_length=16, choices=Target.Purpose, default=Target.Purpose.QUERY)
    reason = models.CharField(max_length=10, choices=Reason)
    rank = models.IntegerField(default=0)
    # The paper's score, from 1 (unanimous) to 7; 0 when the committee was not asked.
    disagreement = models.PositiveSmallIntegerField(default=0)
    influence = models.PositiveIntegerField(default=0)
    copies = models.PositiveIntegerField()
    # Issue ids, best first.
    suggestions = models.JSONField(default=list)
    # Whether its answer opens a seat for a second opinion.
    double = models.BooleanField(default=False)
    # Who gave the first answer, and so cannot give the second.
    barred = models.ForeignKey("User", models.PROTECT, null=True, related_name="+", db_index=False)
    # Who holds it or, of an open calibration seat, whom it is kept for.
    user = models.ForeignKey("User", models.PROTECT, null=True, related_name="+", db_index=False)
    leased_until = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["codebook", "state", "user"])]
        constraints = [
            models.UniqueConstraint(
                fields=["codebook", "wording"],
                condition=models.Q(state__in=["open", "leased"]) & ~models.Q(purpose="calibration"),
                name="one_seat_per_wording",
            )
        ]
