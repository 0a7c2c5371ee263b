"""Batches of search hits that were coded in bulk."""

from django.db.models import Count, Q, QuerySet

from annotator.models import Batch, Codebook, Judgement, User
from annotator.selectors.blind import hidden_from


def bulk_batches(codebook: Codebook) -> QuerySet[Batch]:
    return codebook.batches.filter(purpose=Judgement.Purpose.BULK)


def recent_batches(codebook: Codebook, user: User, count: int = 10) -> QuerySet[Batch]:
    """The team's latest, and the user's own latest, which a busy team would push off the list."""
    latest = bulk_batches(codebook).order_by("-pk")
    ids = latest.values("pk")
    shown = latest.filter(Q(pk__in=ids[:count]) | Q(pk__in=ids.filter(user=user)[:count]))
    # A description names the issue and the words, which would betray a hidden sentence's label.
    hidden = [codebook.docket.id_of(row) for row in hidden_from(user, codebook)]
    telling = Judgement.objects.filter(wording__in=hidden, batch__isnull=False).values("batch")
    shown = shown.filter(Q(user=user) | ~Q(pk__in=telling))
    given = Count("judgements", filter=Q(judgements__supersedes=None))
    return shown.select_related("user").annotate(sentences=given)
