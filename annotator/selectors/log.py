"""Searching the audit log. Pages go by id and count nothing, so its size does not slow them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from annotator.models import (
    AuditEvent,
    Codebook,
    Comment,
    Docket,
    Issue,
    Judgement,
    Query,
    User,
)
from annotator.selectors.blind import hidden_from
from annotator.selectors.log_actions import KINDS, OTHER, TITLES, title_of

PER_PAGE = 50
PER_CHUNK = 2_000
MAX_WORDS = 8
MAX_ISSUES_PER_WORD = 50
COLUMNS = ("id", "time", "docket", "person", "action", "what", "comment", "sentence", "detail")


@dataclass(frozen=True)
class Filters:
    q: str = ""
    person: str = ""
    kind: str = ""
    since: date | None = None
    until: date | None = None


@dataclass(frozen=True)
class Entry:
    event: AuditEvent
    # What was labelled, unless its comment is withdrawn.
    judgement: Judgement | None
    # The viewer still owes their own answer, so the detail is kept from them.
    hidden: bool

    @property
    def detail(self) -> dict[str, object]:
        return {} if self.hidden else self.event.detail

    @property
    def docket(self) -> str:
        return self.event.docket.public_id if self.event.docket else ""

    @property
    def person(self) -> str:
        if self.event.user:
            return self.event.user.username
        return "(unknown)" if self.event.action == "sign-in.fail" else "(command line)"

    @property
    def title(self) -> str:
        return title_of(self.event.action)


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    has_newer: bool
    has_older: bool


@dataclass
class Log:
    """One docket's events or, with no docket, all of them, as one person may see them."""

    viewer: User
    docket: Docket | None
    filters: Filters

    def page(self, before: int | None = None, after: int | None = None) -> Page:
        if after is not None:
            newer = list(self._events.filter(pk__gt=after).reverse()[: PER_PAGE + 1])
            if len(newer) > PER_PAGE:
                return Page(self._entries(newer[:PER_PAGE][::-1]), True, True)
        found = self._before(before, PER_PAGE + 1)
        return Page(self._entries(found[:PER_PAGE]), before is not None, len(found) > PER_PAGE)

    def rows(self) -> Iterator[Sequence[object]]:
        yield COLUMNS
        before = None
        while events := self._before(before, PER_CHUNK):
            before = events[-1].pk
            yield from map(_row, self._entries(events))

    def _before(self, pk: int | None, count: int) -> list[AuditEvent]:
        return list((self._events if pk is None else self._events.filter(pk__lt=pk))[:count])

    def _entries(self, events: list[AuditEvent]) -> list[Entry]:
        judgements = (
            _shown_judgements()
            .select_related("wording", "comment")
            .only("wording__text", "comment__public_id")
            .in_bulk({event.judgement_id for event in events} - {None})
        )
        answers, batches = self._hidden
        return [
            Entry(
                event,
                judgements.get(event.judgement_id),
                event.judgement_id in answers or event.batch_id in batches,
            )
            for event in events
        ]

    def _scope(self, path: str) -> Q:
        return Q(**{path: self.docket}) if self.docket else Q()

    @cached_property
    def _hidden(self) -> tuple[set[int], set[int]]:
        """The judgements, and the batches, that hold an answer which the viewer must not see."""
        asked = Query.objects.filter(purpose__in=Query.REPEATS, state__in=Query.LIVE)
        codebooks = Codebook.objects.filter(self._scope("docket"), pk__in=asked.values("codebook"))
        found: list[tuple[int, int | None]] = []
        for codebook in codebooks.select_related("docket").defer("docket__proposal"):
            wordings = map(codebook.docket.id_of, hidden_from(self.viewer, codebook))
            answers = Judgement.objects.filter(codebook=codebook, wording__in=list(wordings))
            found += answers.values_list("pk", "batch")
        return {pk for pk, _ in found}, {batch for _, batch in found if batch}

    @cached_property
    def _events(self) -> QuerySet[AuditEvent]:
        filters, zone = self.filters, timezone.get_current_timezone()
        events = AuditEvent.objects.filter(self._scope("docket"), _of_kind(filters.kind))
        if filters.person:
            user = User.objects.filter(username__iexact=filters.person).first()
            events = events.filter(user=user) if user else events.none()
        if filters.since:
            events = events.filter(created_at__gte=datetime.combine(filters.since, time.min, zone))
        if filters.until and filters.until < date.max:
            events = events.filter(created_at__lte=datetime.combine(filters.until, time.max, zone))
        if words := filters.q.split()[:MAX_WORDS]:
            # Whether a hidden row matches would give its answer away.
            answers, batches = self._hidden
            events = events.exclude(judgement_id__in=answers).exclude(batch_id__in=batches)
            events = events.filter(*map(self._matching, words))
        # Not joined, so that neither database is tempted to sort the whole log.
        dockets = Prefetch("docket", Docket.objects.only("public_id"))
        return events.prefetch_related("user", dockets).defer("words").order_by("-pk")

    def _matching(self, word: str) -> Q:
        folded = word.casefold()
        actions = [action for action, title in TITLES.items() if folded in title.casefold()]
        match = Q(words__contains=folded) | Q(action__contains=folded) | Q(action__in=actions)
        match |= Q(user__in=User.objects.filter(username__icontains=word))
        if not self.docket:
            match |= Q(docket__in=Docket.objects.filter(public_id__iexact=word))
        issues = Issue.objects.filter(self._scope("codebook__docket"), name__icontains=word)
        for docket, code in issues.values_list("codebook__docket", "code")[:MAX_ISSUES_PER_WORD]:
            match |= Q(docket=docket, words__contains=f"\n{code.casefold()}\n")
        labelled = _shown_judgements().filter(
            Q(wording__text__icontains=word) | Q(comment__public_id__icontains=word),
            pk=OuterRef("judgement_id"),
        )
        return match | Q(Exists(labelled))


def _shown_judgements() -> QuerySet[Judgement]:
    return Judgement.objects.exclude(comment__status__in=Comment.GONE)


def _of_kind(kind: str) -> Q:
    if kind == OTHER:
        return ~Q(*map(_of_kind, KINDS), _connector=Q.OR)
    starts = KINDS[kind][1] if kind else ()
    return Q(*(Q(action__startswith=start) for start in starts), _connector=Q.OR)


def _row(entry: Entry) -> Sequence[object]:
    event, judgement = entry.event, entry.judgement
    return (
        event.pk,
        event.created_at.isoformat(timespec="seconds"),
        entry.docket,
        entry.person,
        event.action,
        entry.title,
        judgement.comment.public_id if judgement else "",
        judgement.wording.text if judgement else "",
        json.dumps({"hidden": True} if entry.hidden else entry.detail, ensure_ascii=False),
    )
