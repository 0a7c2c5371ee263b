"""The queue: rounds fill it, analysts lease and answer its seats. Nothing waits for training."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

import numpy as np
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotator.access import abilities
from annotator.actions.codebooks import lock, request_round
from annotator.actions.labels import append, earlier_request
from annotator.errors import ConflictError, InputError
from annotator.models import Codebook, Judgement, Label, Query, Round, User
from annotator.models.dockets import row_of
from annotator.models.prepared import prepared
from annotator.selectors.blind import coded_twice, gives_second_opinions
from annotator.selectors.concordance import Concordance, concordance_of
from annotator.selectors.outline import issue_ids
from annotator.selectors.sample import sample_order
from annotator.selectors.texts import askable
from learning.types import ROUND_SIZE

LEASE = timedelta(minutes=30)

State, Reason, Purpose = Query.State, Query.Reason, Query.Purpose


@prepared
def _leased(codebook: int, user: int) -> QuerySet[Query]:
    return Query.objects.filter(codebook=codebook, state=State.LEASED, user=user).order_by("pk")


@prepared
def _oldest_lease(codebook: int) -> QuerySet[Query]:
    return Query.objects.filter(codebook=codebook, state=State.LEASED).order_by("leased_until")[:1]


def _offered(codebook: int, user: int) -> QuerySet[Query]:
    seats = Query.objects.filter(codebook=codebook)
    skipped = seats.filter(state=State.SKIPPED, user=user).values("wording")
    offered = seats.filter(Q(user=None) | Q(user=user), state=State.OPEN)
    return offered.exclude(wording__in=skipped).order_by("rank", "pk")


@prepared
def _reserve(codebook: int, user: int) -> QuerySet[Query]:
    return _offered(codebook, user).exclude(barred=user)[:ROUND_SIZE]


@prepared
def _state(query: int) -> QuerySet[Query, tuple[str]]:
    return Query.objects.filter(pk=query).values_list("state")


@transaction.atomic
def lease_queries(user: User, codebook: Codebook) -> list[Query]:
    """The user's unanswered queries, topped up to ten."""
    lock(codebook)
    if not codebook.outline_revision:
        raise InputError("This docket has no issues yet. Add its outline before labelling.")
    now = timezone.now()
    seats = Query.objects.filter(codebook=codebook)
    if any(query.leased_until and query.leased_until < now for query in _oldest_lease(codebook.pk)):
        for abandoned in seats.filter(state=State.LEASED, leased_until__lt=now).exclude(user=user):
            _give_back(abandoned, State.EXPIRED)
    held = _leased(codebook.pk, user.pk)
    if len(held) < ROUND_SIZE:
        offered = _reserve(codebook.pk, user.pk)
        seconds = any(query.purpose == Purpose.SECOND for query in offered)
        if seconds and not gives_second_opinions(abilities(user, codebook.docket_id)):
            offered = list(
                _offered(codebook.pk, user.pk).exclude(purpose=Purpose.SECOND)[:ROUND_SIZE]
            )
        held += offered[: ROUND_SIZE - len(held)]
    if len(held) < ROUND_SIZE and (extra := _unranked(user, codebook, ROUND_SIZE - len(held))):
        held += extra
        request_round(codebook)
    if codebook.double_percent:
        _choose_doubles(codebook, [query for query in held if query.state == State.OPEN])
    stale = [q.pk for q in held if not q.leased_until or q.leased_until < now + LEASE * 0.9]
    if stale:
        seats.filter(pk__in=stale).update(state=State.LEASED, user=user, leased_until=now + LEASE)
    return held


def _choose_doubles(codebook: Codebook, claimed: list[Query]) -> None:
    """Both answers must be blind, so the first loses its suggestions too."""
    for query in claimed:
        if query.purpose not in Query.REPEATS and query.reason != Reason.RETURNED:
            full, codebook.double_credit = divmod(
                codebook.double_credit + codebook.double_percent, 100
            )
            if full:
                query.double, query.suggestions = True, []
                query.save(update_fields=["double", "suggestions"])
    codebook.save(update_fields=["double_credit"])


def _unranked(user: User, codebook: Codebook, count: int) -> list[Query]:
    """Seats for the most copied wordings, so that labelling goes on when no ranking is ready."""
    docket = codebook.docket
    concordance = concordance_of(docket)
    seats = Query.objects.filter(codebook=codebook)
    taken = wording_rows(
        Label.objects.filter(codebook=codebook, only_here=False),
        seats.filter(state__in=Query.LIVE),
        seats.filter(state=State.SKIPPED, user=user),
    )
    free = np.zeros(len(concordance), bool)
    free[askable(codebook, concordance)] = True
    free[[row for row in taken if row < len(free)]] = False
    aside = sample_order(codebook, concordance)
    sampled = aside[free[aside]][:count]
    free[aside] = False
    ordinary = np.flatnonzero(free)
    rows = [(row, Purpose.QUERY) for row in ordinary[concordance.most_copied(ordinary, count)]]
    rows += [(row, Purpose.SAMPLE) for row in sampled]
    return Query.objects.bulk_create(
        seat(codebook, concordance, row, reason=Reason.UNRANKED, purpose=purpose)
        for row, purpose in rows[:count]
    )


def seat(codebook: Codebook, concordance: Concordance, wording: int, **fields: object) -> Query:
    """An unsaved query that shows the wording where it first occurs."""
    docket = codebook.docket
    return Query(
        codebook=codebook,
        wording_id=docket.id_of(wording),
        comment_id=docket.id_of(concordance.first[wording]),
        copies=int(concordance.spread[wording]),
        **fields,
    )


def wording_rows(*targets: QuerySet[Label] | QuerySet[Query]) -> list[int]:
    return [row_of(pk) for rows in targets for pk in rows.values_list("wording_id", flat=True)]


def _give_back(query: Query, state: Query.State) -> None:
    """Close a seat, which remembers who held it, and open another for someone else."""
    if query.purpose == Purpose.CALIBRATION:
        # Everyone has a seat of their own, which waits for them.
        state = State.OPEN if state == State.EXPIRED else state
        Query.objects.filter(pk=query.pk).update(state=state, leased_until=None)
        return
    Query.objects.filter(pk=query.pk).update(state=state)
    labels = Label.objects.filter(codebook=query.codebook_id, wording=query.wording_id)
    if labels.filter(only_here=False).exists():
        _seek_second_opinion(query)
    else:
        kept = ("suggestions", "purpose", "double", "barred_id")
        _reopen(query, Reason.RETURNED, **{name: getattr(query, name) for name in kept})


def _reopen(query: Query, reason: Query.Reason, **fields: object) -> None:
    same = ("codebook_id", "wording_id", "comment_id", "copies")
    Query.objects.create(
        **{name: getattr(query, name) for name in same}, reason=reason, rank=-1, **fields
    )


def _seek_second_opinion(query: Query) -> None:
    """A wording that is coded twice has a second seat for as long as just one person has answered.

    Late answers and undos can come in any order, so this goes by the seats as they are now."""
    if not coded_twice(query):
        return
    seats = Query.objects.filter(codebook=query.codebook_id, wording=query.wording_id)
    coders = set(seats.filter(state=State.ANSWERED).values_list("user_id", flat=True))
    seats.filter(state=State.OPEN, purpose=Purpose.SECOND).delete()
    if len(coders) == 1 and not seats.filter(state__in=Query.LIVE).exists():
        _reopen(query, Reason.DRAWN, purpose=Purpose.SECOND, barred_id=coders.pop())


def _lock_query(query: Query) -> Judgement | None:
    """Returns the answer that stands for the query."""
    lock(query.codebook)
    [[query.state]] = _state(query.pk)
    return query.judgements.order_by("pk").last() if query.state == State.ANSWERED else None


def _judgement(query: Query, user: User, key: str, supersedes: Judgement | None) -> Judgement:
    return Judgement(
        codebook=query.codebook,
        wording_id=query.wording_id,
        comment_id=query.comment_id,
        user=user,
        query=query,
        purpose=query.purpose,
        suggestion_visible=bool(query.suggestions),
        supersedes=supersedes,
        key=key,
    )


@transaction.atomic
def answer_query(user: User, query: Query, codes: Sequence[str], key: str = "") -> Judgement:
    """Accepted even when the lease has run out. Sending the same answer twice is harmless."""
    given = _lock_query(query)
    if earlier := earlier_request(user, key, query.wording_id):
        return earlier
    if given:
        if given.issues == issue_ids(query.codebook, list(codes)):
            return given
        raise ConflictError("You already answered this sentence differently. Undo that first.")
    Query.objects.filter(pk=query.pk).update(state=State.ANSWERED)
    judgement = append(_judgement(query, user, key, None), codes)
    _seek_second_opinion(query)
    return judgement


@transaction.atomic
def skip_query(query: Query) -> None:
    if _lock_query(query):
        raise ConflictError("You already answered this sentence.")
    # A calibration seat whose lease ran out is open again, and still this person's.
    if query.state in Query.LIVE:
        _give_back(query, State.SKIPPED)


@transaction.atomic
def undo_query(user: User, query: Query, undoes: str = "") -> None:
    """Take back the answer or the skip, and hold the query again.

    With the key of the request that it `undoes`, a late retry cannot undo a newer answer."""
    given = _lock_query(query)
    if query.state == State.LEASED or (given and undoes and given.key != undoes):
        return
    if given:
        append(_judgement(query, user, "", given), None)
    seats = Query.objects.filter(codebook=query.codebook, wording=query.wording_id)
    rivals = seats.none() if query.purpose == Purpose.CALIBRATION else seats
    rivals = rivals.exclude(purpose=Purpose.CALIBRATION)
    rivals.filter(state=State.OPEN).delete()
    # If a colleague holds the sentence by now, it stays theirs; an answer is still accepted.
    state = State.EXPIRED if rivals.filter(state=State.LEASED).exists() else State.LEASED
    seats.filter(pk=query.pk).update(state=state, leased_until=timezone.now() + LEASE)


@transaction.atomic
def publish_round(finished: Round, seats: Iterable[Query]) -> None:
    """Replace the ranked reserve, less whatever was leased or labelled while the round ran."""
    codebook = finished.codebook
    lock(codebook)
    queue = Query.objects.filter(codebook=codebook)
    queue.filter(state=State.OPEN).exclude(reason__in=[Reason.RETURNED, Reason.DRAWN]).delete()
    by_wording = {query.wording_id: query for query in seats}
    for row in wording_rows(
        Label.objects.filter(codebook=codebook, only_here=False, wording__in=list(by_wording)),
        queue.filter(state__in=Query.LIVE),
    ):
        by_wording.pop(codebook.docket.id_of(row), None)
    Query.objects.bulk_create(by_wording.values())
    finished.number = codebook.round_number = codebook.round_number + 1
    finished.save()
    codebook.save(update_fields=["round_number"])
