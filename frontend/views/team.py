"""The team's agreement and progress, and the settings for coding twice."""

from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpResponse

from annotator.access import Can
from annotator.actions.checks import refresh_assessment
from annotator.actions.team import close_calibration, set_double_share, start_calibration
from annotator.errors import InputError
from annotator.selectors.agreement import Agreement, Coder, Pair
from annotator.selectors.disputes import unsettled
from annotator.selectors.first_answers import opinions_of
from annotator.selectors.reading import unread_tasks
from annotator.selectors.team import backlog, calibration_seats, labellers, people_of
from frontend.charts import agreement_over_time
from frontend.forms.team import CalibrationForm, DoubleForm
from frontend.templatetags.display import counted
from frontend.views.base import Visit, docket_page, posted

SHADES = 5


class Cell(NamedTuple):
    coder: Coder
    pair: Pair | None

    @property
    def shade(self) -> int:
        overlap = self.pair.scores.overlap.value if self.pair else None
        return min(int((overlap or 0) * SHADES), SHADES - 1)


def numbers(visit: Visit, name: str) -> list[int]:
    """Up to two ids from the address."""
    try:
        return [int(value) for value in visit.request.GET.getlist(name)[:2]]
    except ValueError:
        raise Http404 from None


def chosen_agreement(visit: Visit) -> Agreement:
    try:
        return Agreement(visit.codebook, visit.outline, visit.user, numbers(visit, "coder"))
    except InputError:
        raise Http404 from None


def _heat_map(found: Agreement) -> list[tuple[Coder, list[Cell]]]:
    pairs = {frozenset([pair.first, pair.second]): pair for pair in found.pairs}
    coders = found.coders.values()
    return [(a, [Cell(b, pairs.get(frozenset([a, b]))) for b in coders]) for a in coders]


@docket_page(Can.SUPERVISE)
def agreement(visit: Visit) -> HttpResponse:
    measuring = refresh_assessment(visit.codebook)
    found = chosen_agreement(visit)
    return visit.render(
        "team/agreement.html",
        agreement=found,
        measuring=measuring,
        heat_map=_heat_map(found),
        chart=len(found.periods) > 1 and agreement_over_time(tuple(found.periods)),
        waiting=0 if found.between else len(unsettled(visit.codebook, found.sentences)),
        owed=calibration_seats(visit.codebook).filter(user=visit.user).count(),
        backlog=backlog(visit.codebook),
    )


@docket_page(Can.SUPERVISE)
def progress(visit: Visit) -> HttpResponse:
    people = people_of(visit.codebook)
    return visit.render(
        "team/progress.html",
        people=people,
        answers=sum(len(person.times) for person in people),
        recent=sum(person.recent for person in people),
        tasks=visit.docket.tasks.count(),
        unread=unread_tasks(visit.docket).count(),
        backlog=backlog(visit.codebook),
        waiting=len(unsettled(visit.codebook, opinions_of(visit.codebook, visit.user))),
    )


@docket_page(Can.SUPERVISE)
def settings(visit: Visit) -> HttpResponse:
    request, codebook = visit.request, visit.codebook
    double = DoubleForm(posted(request, "double"), initial={"percent": codebook.double_percent})
    calibration = CalibrationForm(posted(request, "calibrate"))
    if double.is_valid():
        set_double_share(visit.user, codebook, double.cleaned_data["percent"])
        messages.success(request, "Saved. It applies to sentences handed out from now on.")
        return visit.redirect("team-settings")
    if calibration.is_valid():
        with calibration.showing_errors():
            drawn = start_calibration(visit.user, codebook, calibration.cleaned_data["size"])
            messages.success(request, f"Drew {counted(drawn, 'sentence')} for everyone to code.")
            return visit.redirect("team-settings")
    if posted(request, "close"):
        close_calibration(visit.user, codebook)
        messages.success(request, "Closed the calibration set. Its answers still count.")
        return visit.redirect("team-settings")
    return visit.render(
        "team/settings.html",
        double=double,
        calibration=calibration,
        backlog=backlog(codebook),
        analysts=labellers(visit.docket, without=Can.EXPORT).count(),
    )
