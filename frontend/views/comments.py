"""Comments, whole, and the copies of one sentence."""

from itertools import groupby

from django.db.models import Q
from django.db.models.functions import Left
from django.http import Http404, HttpResponse

from annotator.access import Can, comment_in
from annotator.models import Comment
from annotator.selectors.coding import Coding, Place
from annotator.selectors.concordance import concordance_of
from annotator.selectors.passages import coded_lines
from frontend.views.base import Visit, docket_page
from frontend.views.cards import cards, verdict

OPENING_CHARACTERS = 200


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
    page = visit.page(found.values_list("pk", flat=True))
    shown = Comment.objects.filter(pk__in=list(page)).order_by("pk")
    return visit.render(
        "comments/list.html",
        page=page,
        comments=shown.annotate(opening=Left("body__text", OPENING_CHARACTERS + 1)),
        statuses=Comment.Status.values,
    )


@docket_page(Can.READ)
def comment(visit: Visit, number: int) -> HttpResponse:
    found = comment_in(visit.docket, number)
    lines = coded_lines(visit.codebook, found)
    paragraphs = [
        [(line, verdict(visit.outline, line.result)) for line in paragraph]
        for _, paragraph in groupby(lines, lambda line: line.paragraph)
    ]
    revisions = found.revisions.select_related("replaced_by").order_by("-pk")
    return visit.render(
        "comments/one.html", comment=found, paragraphs=paragraphs, history=revisions
    )


@docket_page(Can.READ)
def copies(visit: Visit, wording: int) -> HttpResponse:
    concordance = concordance_of(visit.docket)
    if wording >= len(concordance):
        raise Http404
    page = visit.page(concordance.comments_with(wording))
    places = [Place(wording, int(row)) for row in page.object_list]
    shown = cards(visit, Coding(visit.codebook, [wording]), places)
    return visit.render("comments/copies.html", page=page, cards=shown)
