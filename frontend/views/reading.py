"""The reading queue, assignments, and a person's own earlier answers."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse

from annotator.access import Can
from annotator.actions.reading import assign, take_next
from annotator.errors import InputError
from annotator.models import Codebook, Flag, Job
from annotator.models.dockets import row_of
from annotator.selectors.coding import Place
from annotator.selectors.reading import (
    assigned_comments,
    assignments_of,
    comments_under,
    own_answers,
    unread_tasks,
)
from frontend.forms.reading import AssignForm
from frontend.views.base import Visit, docket_page, posted
from frontend.views.cards import cards
from frontend.views.comments import with_openings


@docket_page(Can.READ)
def queue(visit: Visit) -> HttpResponse:
    docket, show = visit.docket, visit.request.GET.get("show", "")
    unread = unread_tasks(docket).values_list("comment_id", flat=True)
    mine = assigned_comments(docket, visit.user).values_list("pk", flat=True)
    flags = dict(docket.flags.order_by().values_list("kind").annotate(Count("pk")))
    node = next(
        (n for n in visit.outline if str(n.issue.pk) == visit.request.GET.get("issue")), None
    )
    if node:
        under = comments_under(visit.coding(), visit.outline.branch(node.issue.pk))
        page = visit.page([pk for pk in unread if pk in under])
    elif show in flags:
        page = visit.page(docket.flags.filter(kind=show).values_list("comment_id", flat=True))
    elif show == "read":
        page = visit.page(
            docket.readings.order_by("-comment").values_list("comment", flat=True).distinct()
        )
    else:
        page = visit.page(mine if show == "mine" else unread)
    shown = with_openings(list(page)).select_related("task").prefetch_related("flags").in_bulk()
    held = assignments_of(docket).select_related("user", "issue")
    holders = {a.comment_id: a.user for a in held.filter(comment__in=list(page))}
    left, total = unread.count(), docket.tasks.count()
    return visit.render(
        "reading/queue.html",
        page=page,
        rows=[(shown[pk], holders.get(pk)) for pk in page],
        show=show,
        node=node,
        left=left,
        total=total,
        done=total - left,
        mine=mine.count(),
        flags=[(kind, flags[kind]) for kind in Flag.Kind if kind in flags],
        issues=held.filter(issue__in=list(visit.outline.nodes)).order_by("user__username"),
        planning=docket.jobs.filter(kind=Job.Kind.READING, finished_at=None).exists(),
        assign=AssignForm(visit.codebook, None),
    )


@docket_page(Can.CORRECT)
def next_comment(visit: Visit) -> HttpResponse:
    if posted(visit.request) is not None:
        if found := take_next(visit.user, visit.codebook):
            return visit.redirect("comment", found.row)
        messages.success(visit.request, "Everything is read, or is with a colleague.")
    return visit.redirect("reading")


@docket_page(Can.SUPERVISE)
def assignments(visit: Visit) -> HttpResponse:
    try:
        if data := posted(visit.request):
            given = AssignForm(visit.codebook, data).values()
            assign(visit.user, visit.docket, **given)
            messages.success(visit.request, f"Assigned to {given['to'] or 'nobody'}.")
    except InputError as error:
        messages.error(visit.request, str(error))
    return visit.redirect("reading")


@docket_page(Can.CORRECT, Codebook.Kind.values)
def answers(visit: Visit) -> HttpResponse:
    page = visit.page(own_answers(visit.codebook, visit.user))
    places = [Place(row_of(j.wording_id), row_of(j.comment_id)) for j in page]
    shown = cards(visit, visit.coding([place.wording for place in places]), places)
    names = dict(visit.codebook.issues.values_list("pk", "name"))
    said = [
        "; ".join(names.get(pk, "") for pk in j.issues) or f"No {visit.codebook.noun}" for j in page
    ]
    return visit.render(
        "reading/answers.html", page=page, rows=list(zip(page, said, shown, strict=True))
    )
