"""The lock and the counters that keep a codebook's labels, queue and rounds in step."""

from annotator.actions.jobs import enqueue
from annotator.models import Codebook, Job
from annotator.models.queue import ROUND_SIZE

# A round that is not full is learned from after this long.
STRAGGLER_SECONDS = 45


def lock(codebook: Codebook) -> None:
    """Take turns with the codebook's other writers, and read its counters afresh.

    On SQLite the IMMEDIATE transaction already is that lock."""
    counters = ("revision", "learned_revision", "outline_revision", "round_number")
    fresh = Codebook.objects.select_for_update(no_key=True).values(*counters).get(pk=codebook.pk)
    for name, value in fresh.items():
        setattr(codebook, name, value)


def request_round(codebook: Codebook, delay: float = 0) -> Job:
    return enqueue(Job.Kind.ROUND, codebook.docket_id, codebook.pk, delay)


def labels_changed(codebook: Codebook, *, urgent: bool = False) -> None:
    codebook.revision += 1
    codebook.save(update_fields=["revision"])
    full = codebook.revision - codebook.learned_revision >= ROUND_SIZE
    request_round(codebook, 0 if full or urgent else STRAGGLER_SECONDS)


def outline_changed(codebook: Codebook) -> None:
    codebook.outline_revision += 1
    codebook.save(update_fields=["outline_revision"])
    request_round(codebook)
