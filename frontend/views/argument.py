"""A comment's argument tree beside its text, and how well people's trees agree."""

from itertools import groupby
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from analysis.arguments.types import Role
from analysis.opinions.report import nested
from annotator.access import Can, comment_in
from annotator.actions.trees import change_unit, confirm_tree, hurry_analysis
from annotator.errors import InputError
from annotator.models import Comment
from annotator.selectors.frames import frames_in
from annotator.selectors.status import worker_missing
from annotator.selectors.trees import (
    Argument,
    Part,
    agreement_on_trees,
    argument_of,
    awaiting_second_reading,
    may_read_afresh,
)
from frontend.forms.arguments import ROLES, SeenForm, UnitForm
from frontend.views.base import Visit, docket_page, posted
from frontend.views.cards import verdict


@docket_page(Can.READ)
def argument(visit: Visit, number: int) -> HttpResponse:
    comment, fresh = comment_in(visit.docket, number), "fresh" in visit.request.GET
    if posted(visit.request):
        visit.require(Can.CORRECT)
        return redirect(visit.request.get_full_path() + _change(visit, comment, fresh))
    waiting = hurry_analysis(comment)
    found = argument_of(comment, visit.user, fresh)
    return visit.render(
        "opinions/argument.html",
        comment=comment,
        waiting=waiting,
        no_worker=waiting and worker_missing(visit.docket),
        argument=found,
        **(_shown(visit, found) if found else {}),
    )


def _change(visit: Visit, comment: Comment, fresh: bool) -> str:
    """Returns the part of the page to go back to."""
    try:
        if posted(visit.request, "confirm"):
            confirm_tree(visit.user, comment, fresh=fresh, **SeenForm(visit.request.POST).values())
            return ""
        given = UnitForm(visit.request.POST).values()
        change_unit(visit.user, comment, fresh=fresh, **given)
        return f"#u{given['unit']}"
    except InputError as error:
        messages.error(visit.request, f"Not saved. {error}")
        return ""


def _shown(visit: Visit, found: Argument) -> dict[str, Any]:
    frames = frames_in(visit.docket, set(found.comment.letter))

    def describe(at: int) -> dict[str, Any]:
        part = found.parts[at]
        return {
            "part": part,
            "role": ROLES[part.unit.role],
            "subtopics": verdict(found.labels.outline, part.subtopics),
            "frames": frames.get(part.wording),
        }

    paragraph_of = found.comment.body_sentences["paragraph"].tolist()

    def paragraph(part: Part) -> int:
        return int(paragraph_of[part.unit.sentence])

    return {
        "roots": nested(found.units, describe),
        "asides": [describe(part.at) for part in found.parts if part.unit.role == Role.ASIDE],
        "paragraphs": [list(parts) for _, parts in groupby(found.parts, paragraph)],
        "form": UnitForm(initial={"seen": found.checksum}),
        "may_read_afresh": may_read_afresh(found.tree, visit.user),
    }


@docket_page(Can.SUPERVISE)
def agreement(visit: Visit) -> HttpResponse:
    texts, rows = agreement_on_trees(visit.docket)
    return visit.render(
        "team/trees.html",
        texts=texts,
        rows=[(ROLES[row.role], row) for row in rows],
        page=visit.page(awaiting_second_reading(visit.docket)),
    )
