"""The list of comments, and the copies of one sentence."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Left
from django.http import Http404, HttpResponse

from annotator.access import Can
from annotator.models import Comment
from annotator.selectors.coding import Place
from annotator.selectors.concordance import concordance_of
from frontend.views.base import Visit, docket_page
from frontend.views.cards import cards

OPENING_CHARACTERS = 200


def with_openings(ids: list[int]) -> QuerySet[Comment]:
    return Comment.objects.filter(pk__in=ids).annotate(
        opening=Left("body__text", OPENING_CHARACTERS + 1)
    )


@docket_page(Can.READ)
def comments(visit: Visit) -> HttpResponse:
    found = visit.docket.comment_set.order_by("pk")
    if text := visit.request.GET.get("q", "").strip()[:200]:
        found = found.filter(
            Q(public_id__icontains=text)
            | Q(submitter__icontains=text)
            | Q(organization__icontains=text)
        )
    if (status := visit.request.GET.get("status")) in Comment.Status.values:
        found = found.filter(status=status)
    if (campaign := visit.request.GET.get("campaign", "")).isdecimal():
        found = found.filter(copy__variant__master__campaign=int(campaign[:18]))
    ids = found.values_list("pk", flat=True)
    # Words are looked for in every row, so once is enough.
    page = visit.page(list(ids) if text else ids)
    return visit.render(
        "comments/list.html",
        page=page,
        comments=with_openings(list(page)).order_by("pk"),
        campaign=visit.docket.campaigns.filter(pk=int(campaign[:18])).first()
        if campaign.isdecimal()
        else None,
        statuses=Comment.Status.values,
    )


@docket_page(Can.READ)
def copies(visit: Visit, wording: int) -> HttpResponse:
    concordance = concordance_of(visit.docket)
    if wording >= len(concordance):
        raise Http404
    page = visit.page(concordance.comments_with(wording))
    places = [Place(wording, int(row)) for row in page.object_list]
    shown = cards(visit, visit.coding([wording]), places)
    return visit.render("comments/copies.html", page=page, cards=shown)
