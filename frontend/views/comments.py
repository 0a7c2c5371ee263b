"""Comments, whole, and the copies of one sentence."""

from itertools import groupby

from django.db.models import Q
from django.db.models.functions import Left
from django.http import Http404, HttpResponse

from annotator.access import Can, comment_in
from annotator.models import Attachment, Comment
from annotator.selectors.campaigns import membership
from annotator.selectors.coding import Place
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
    if (campaign := visit.request.GET.get("campaign", "")).isdecimal():
        found = found.filter(copy__variant__master__campaign=int(campaign[:18]))
    page = visit.page(found.values_list("pk", flat=True))
    shown = Comment.objects.filter(pk__in=list(page)).order_by("pk")
    return visit.render(
        "comments/list.html",
        page=page,
        comments=shown.annotate(opening=Left("body__text", OPENING_CHARACTERS + 1)),
        campaign=visit.docket.campaigns.filter(pk=int(campaign[:18])).first()
        if campaign.isdecimal()
        else None,
        statuses=Comment.Status.values,
    )


@docket_page(Can.READ)
def comment(visit: Visit, number: int) -> HttpResponse:
    found = comment_in(visit.docket, number)
    lines = coded_lines(visit.codebook, found, visit.user)
    attachments, variant = list(found.attachments.all()), membership(found)
    # Form-letter text is dimmed, so that what the sender added stands out.
    written = set(variant.added) if variant else {line.wording for line in lines}
    cited, paragraphs = "", []
    for _, paragraph in groupby(lines, lambda line: line.paragraph):
        shown = []
        for line in paragraph:
            before, cited = cited, _citation(attachments, line.start)
            own = line.is_body and line.wording in written
            shown.append(
                (line, verdict(visit.outline, line.result), own, cited != before and cited)
            )
        paragraphs.append(shown)
    revisions = found.revisions.select_related("replaced_by").order_by("-pk")
    return visit.render(
        "comments/one.html",
        comment=found,
        paragraphs=paragraphs,
        history=revisions,
        attachments=attachments,
        variant=variant,
    )


def _citation(attachments: list[Attachment], offset: int) -> str:
    for attachment in attachments:
        if attachment.start <= offset < attachment.end:
            page = attachment.page_at(offset)
            return f"{attachment.name}, page {page}" if page else attachment.name
    return ""


@docket_page(Can.READ)
def copies(visit: Visit, wording: int) -> HttpResponse:
    concordance = concordance_of(visit.docket)
    if wording >= len(concordance):
        raise Http404
    page = visit.page(concordance.comments_with(wording))
    places = [Place(wording, int(row)) for row in page.object_list]
    shown = cards(visit, visit.coding([wording]), places)
    return visit.render("comments/copies.html", page=page, cards=shown)
