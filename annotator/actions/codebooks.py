"""The lock and the counters that keep a codebook's labels, queue and rounds in step."""

from typing import Any

from django.db.models import QuerySet

from annotator.actions.jobs import enqueue
from annotator.models import Codebook, Job
from annotator.models.prepared import prepared
from learning.types import ROUND_SIZE

# A round that is not full is learned from after this long.
STRAGGLER_SECONDS = 45
COUNTERS = ("revision", "learned_revision", "outline_revision", "round_number", "double_credit")


@prepared
def _locked_counters(pk: int) -> QuerySet[Codebook, Any]:
    return Codebook.objects.select_for_update(no_key=True).filter(pk=pk).values_list(*COUNTERS)


def lock(codebook: Codebook) -> None:
    """Take turns with the codebook's other writers, and read its counters afresh.

    On SQLite the IMMEDIATE transaction already is that lock."""
    for name, value in zip(COUNTERS, _locked_counters(codebook.pk)[0], strict=True):
        setattr(codebook, name, value)


def request_round(codebook: Codebook, delay: float = 0) -> Job:
    return enqueue(Job.Kind.ROUND, codebook.docket_id, codebook.pk, delay)


def labels_changed(codebook: Codebook, *, urgent: bool = False) -> None:
    codebook.revision += 1
    codebook.save(update_fields=["revision"])
    unlearned = codebook.revision - codebook.learned_revision
    if urgent or unlearned % ROUND_SIZE == 0:
        request_round(codebook)
    elif unlearned == 1:
        request_round(codebook, STRAGGLER_SECONDS)


def outline_changed(codebook: Codebook) -> None:
    codebook.outline_revision += 1
    codebook.save(update_fields=["outline_revision"])
    request_round(codebook)
