"""What stands between the team and a final document."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.access import Can
from annotator.actions.coverage import sign_off, withdraw_sign_off
from annotator.actions.excerpts import want_excerpts
from annotator.errors import InputError
from annotator.models import Waiver
from annotator.selectors.coverage import coverage_of, described, gaps_of
from frontend.forms.responses import SignOffForm
from frontend.templatetags.display import counted
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.WRITE)
def coverage(visit: Visit) -> HttpResponse:
    docket, asked = visit.docket, visit.request.GET
    want_excerpts(docket)
    if posted(visit.request):
        _sign(visit)
        return redirect(visit.request.get_full_path())
    found, waived = coverage_of(docket), "waived" in asked
    chosen = (kind for kind in Waiver.Kind if kind == asked.get("kind"))
    kind = next(chosen, None) or next((kind for kind in Waiver.Kind if found.open[kind]), None)
    page = visit.page(gaps_of(docket, kind, waived) if kind else ())
    gaps = described(docket, kind, list(page)) if kind else []
    signed = docket.waivers.filter(kind=kind or "", subject__in=[gap.subject for gap in gaps])
    waivers = {waiver.subject: waiver for waiver in signed.select_related("user")}
    return visit.render(
        "respond/coverage.html",
        coverage=found,
        kinds=[(each, found.open[each], found.waived[each]) for each in Waiver.Kind],
        kind=kind,
        waived=waived,
        page=page,
        gaps=[(gap, waivers.get(gap.subject)) for gap in gaps],
    )


def _sign(visit: Visit) -> None:
    visit.require(Can.SUPERVISE)
    try:
        given = SignOffForm(visit.request.POST).values()
        if posted(visit.request, "withdraw"):
            withdraw_sign_off(visit.user, visit.docket, given["kind"], given["subjects"])
        else:
            count = sign_off(visit.user, visit.docket, **given)
            messages.success(visit.request, f"Signed off {counted(count, 'gap')}.")
    except InputError as error:
        messages.error(visit.request, str(error))
