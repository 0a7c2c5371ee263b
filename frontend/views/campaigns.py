"""Form letters, read once, and what each sender changed."""

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from annotator.access import Can
from annotator.actions import campaigns as actions
from annotator.errors import InputError
from annotator.models import Campaign, Variant
from annotator.selectors.campaigns import (
    campaigns_of,
    master_paragraphs,
    openings,
    variants_of,
    versions,
)
from frontend.forms.campaigns import MergeForm, NameForm, VariantsForm
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.READ)
def campaigns(visit: Visit) -> HttpResponse:
    page = visit.page(campaigns_of(visit.docket))
    begins = openings(visit.docket, list(page))
    placed = Variant.objects.filter(docket=visit.docket, master__isnull=False)
    return visit.render(
        "campaigns/list.html",
        page=page,
        rows=[(campaign, begins[campaign.pk]) for campaign in page],
        grouped=placed.aggregate(copies=Sum("copies", default=0))["copies"],
        comments=visit.docket.comment_count(),
    )


@docket_page(Can.READ)
def campaign(visit: Visit, pk: int) -> HttpResponse:
    found = get_object_or_404(campaigns_of(visit.docket), pk=pk)
    page = visit.page(variants_of(found).filter(edited=True))
    masters = found.masters.annotate(comments=Sum("variants__copies")).filter(comments__gt=0)
    return visit.render(
        "campaigns/one.html",
        campaign=found,
        masters=[(m, master_paragraphs(visit.docket, m)) for m in masters.order_by("-comments")],
        page=page,
        versions=versions(visit.docket, list(page)),
        name=NameForm(initial={"name": found.name}),
        merge=MergeForm(found, None),
    )


@docket_page(Can.SUPERVISE)
def change_campaign(visit: Visit, pk: int) -> HttpResponse:
    found = get_object_or_404(visit.docket.campaigns, pk=pk)
    try:
        found = _change(visit, found)
    except InputError as error:
        messages.error(visit.request, str(error))
    remains = campaigns_of(visit.docket).filter(pk=found.pk).exists()
    return visit.redirect("campaign", found.pk) if remains else visit.redirect("campaigns")


def _change(visit: Visit, campaign: Campaign) -> Campaign:
    """Returns the campaign to show next."""
    request, user = visit.request, visit.user
    if data := posted(request, "rename"):
        actions.rename_campaign(user, campaign, NameForm(data).values()["name"])
    elif data := posted(request, "merge"):
        into: Campaign = MergeForm(campaign, data).values()["into"]
        actions.merge_campaign(user, campaign, into)
        messages.success(request, f"“{campaign.name}” is now part of this campaign.")
        return into
    elif data := posted(request, "release"):
        variants = list(VariantsForm(campaign, data).values()["variants"])
        actions.release_variants(user, campaign, variants)
        messages.success(request, "Those now count as individual comments.")
    elif data := posted(request, "split"):
        variants = list(VariantsForm(campaign, data).values()["variants"])
        messages.success(request, f"Split off from “{campaign.name}”.")
        return actions.split_off_variants(user, campaign, variants)
    elif (data := posted(request)) and (pk := data.get("master", "")).isdecimal():
        return actions.split_off_master(user, get_object_or_404(campaign.masters, pk=pk[:18]))
    return campaign
