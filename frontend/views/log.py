"""The audit log, of one docket or of the whole installation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import cast

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

from annotator.access import Can, require_site_admin
from annotator.actions.log import export_log
from annotator.api.downloads import csv_download
from annotator.models import Comment, Docket, Issue, User
from annotator.selectors.log import Entry, Filters, Log
from frontend.forms.log import LogForm
from frontend.views.base import Visit, docket_page, user_of

# Of use to a program, so they are in the export only.
UNSHOWN = {"judgement", "batch", "sha256"}
ITEMS_SHOWN = 8


@dataclass(frozen=True)
class Row:
    entry: Entry
    # Of the sentence in its comment, or 0.
    position: int
    issues: list[str]
    facts: list[tuple[str, str]]


@docket_page(Can.ADMINISTER)
def docket_log(visit: Visit, export: bool = False) -> HttpResponseBase:
    return _respond(visit.request, visit.docket, export, partial(visit.render, "log.html"))


def site_log(request: HttpRequest, export: bool = False) -> HttpResponseBase:
    require_site_admin(user_of(request))
    return _respond(request, None, export, lambda **context: render(request, "log.html", context))


def _respond(
    request: HttpRequest, docket: Docket | None, export: bool, show: Callable[..., HttpResponse]
) -> HttpResponseBase:
    form = LogForm(request.GET)
    if not form.is_valid():
        if export:
            return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
        return show(form=form, filtered=True)
    values = dict(form.cleaned_data)
    before, after = values.pop("before"), values.pop("after")
    log = Log(user_of(request), docket, Filters(**values))
    if export:
        name = f"{docket.public_id if docket else 'docketsift'}-audit-log"
        return csv_download(name, export_log(log))
    people = User.objects.all()
    if docket:
        everywhere = Q(memberships__docket=None, memberships__isnull=False)
        people = people.filter(Q(memberships__docket=docket) | everywhere)
    page = log.page(before, after)
    return show(
        form=form,
        filtered=any(values.values()),
        page=page,
        rows=_rows(page.entries),
        names=people.values_list("username", flat=True).distinct().order_by("username"),
    )


def _rows(entries: list[Entry]) -> list[Row]:
    comments = Comment.objects.only("layout").in_bulk(
        {entry.judgement.comment_id for entry in entries if entry.judgement}
    )
    issues = Issue.objects.filter(codebook__docket__in={e.event.docket_id for e in entries})
    names: dict[tuple[int | None, str], str] = {
        (docket, code): name
        for docket, code, name in issues.values_list("codebook__docket", "code", "name")
    }
    rows = []
    for entry in entries:
        detail, judgement, position = dict(entry.detail), entry.judgement, 0
        if judgement:
            wordings = comments[judgement.comment_id].sentences["wording"].tolist()
            row = judgement.wording.row
            position = wordings.index(row) + 1 if row in wordings else 0
        tags = []
        if entry.event.action.startswith("label.") and isinstance(detail.get("issues"), list):
            codes = map(str, cast(list[object], detail.pop("issues")))
            tags = [names.get((entry.event.docket_id, c), c) for c in codes]
            if not tags and entry.event.action != "label.undo":
                tags = ["No issue"]
        facts = [
            (name.replace("_", " "), text)
            for name, value in detail.items()
            if name not in UNSHOWN and (text := _in_words(value))
        ]
        rows.append(Row(entry, position, tags, facts))
    return rows


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{name} {_in_words(item)}" for name, item in value.items())
        return str(value.get("name") or ", ".join(pairs))
    if isinstance(value, list):
        more = len(value) - ITEMS_SHOWN
        return ", ".join(map(_in_words, value[:ITEMS_SHOWN])) + f" and {more:,} more" * (more > 0)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
