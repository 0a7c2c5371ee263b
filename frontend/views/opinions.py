"""The opinion view: sums by issue, subtopic and kind of commenter, and their quotations."""

from typing import NamedTuple

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse

from analysis.opinions.types import Stance
from annotator.access import Can
from annotator.actions.trees import choose_stance_method
from annotator.models import Codebook, Job
from annotator.selectors.opinion_sums import BY_NAME, By, Cell, SumRow, quotations, sum_rows
from annotator.selectors.outline import codebook_of
from annotator.selectors.status import labelled_count
from annotator.selectors.trees import progress_of
from frontend.forms.arguments import StanceMethodForm
from frontend.views.base import Visit, docket_page, posted
from frontend.views.cards import cards

MEASURES = ("texts", "submissions")


class Segment(NamedTuple):
    cell: Cell
    size: int
    # In percent of the longest bar in its column.
    start: float
    width: float


def _chart(visit: Visit, by: By) -> dict[str, object]:
    rows = sum_rows(visit.docket, by)
    longest = {m: max((getattr(row, m) for row in rows), default=0) or 1 for m in MEASURES}

    def bar(row: SumRow, measure: str) -> list[Segment]:
        segments, start = [], 0.0
        for cell in row.cells:
            if count := getattr(cell, measure):
                segments.append(Segment(cell, count, start, 100 * count / longest[measure]))
                start += segments[-1].width
        return segments

    return {
        "by": by.name.lower(),
        "rows": [(row, [(measure, bar(row, measure)) for measure in MEASURES]) for row in rows],
    }


def render_analysis(visit: Visit, template: str, **context: object) -> HttpResponse:
    """With how far the analysis has come."""
    kinds = [Job.Kind.TEXTS, Job.Kind.ANALYSE, Job.Kind.GATHER, Job.Kind.OPINIONS, Job.Kind.FRAMES]
    jobs = visit.docket.jobs.filter(kind__in=kinds, finished_at=None)
    progress = progress_of(visit.docket)
    everything = settings.ANALYSE_ALL
    busy = (everything and progress.analysed < progress.texts) or jobs.exists()
    return visit.render(template, progress=progress, busy=busy, everything=everything, **context)


@docket_page(Can.READ)
def opinions(visit: Visit) -> HttpResponse:
    default = By.ISSUE if len(visit.outline) else By.SUBTOPIC
    by = BY_NAME.get(visit.request.GET.get("by", ""), default)
    return render_analysis(
        visit,
        "opinions/sums.html",
        overall=_chart(visit, By.ALL),
        chart=_chart(visit, by),
        answers=labelled_count(codebook_of(visit.docket, Codebook.Kind.STANCE)),
    )


@docket_page(Can.READ)
def quoted(visit: Visit) -> HttpResponse:
    asked = visit.request.GET
    by, side = BY_NAME.get(asked.get("by", ""), By.ALL), asked.get("side", Stance.OPPOSE)
    for row in sum_rows(visit.docket, by):
        for cell in row.cells:
            if (str(row.key), cell.stance) == (asked.get("key", "0"), side):
                return _quotations(visit, "opinions/quotations.html", by, row, cell)
    raise Http404


@docket_page(Can.READ)
def ideas(visit: Visit) -> HttpResponse:
    [row] = sum_rows(visit.docket, By.CLAIM)
    [cell] = [cell for cell in row.cells if cell.stance == Stance.PROPOSE]
    return _quotations(visit, "opinions/ideas.html", By.CLAIM, row, cell)


def _quotations(visit: Visit, template: str, by: By, row: SumRow, cell: Cell) -> HttpResponse:
    # Each card shows, and can correct, the label that brought it here.
    visit.kind = {By.ISSUE: Codebook.Kind.ISSUES, By.SUBTOPIC: Codebook.Kind.SUBTOPICS}.get(
        by, Codebook.Kind.STANCE
    )
    page = visit.page(quotations(visit.docket, visit.user, by, row.key, cell.stance))
    places = list(page.object_list)
    shown = cards(visit, visit.coding([place.wording for place in places]), places)
    return render_analysis(
        visit, template, by=by.name.lower(), row=row, cell=cell, page=page, cards=shown
    )


@docket_page(Can.SUPERVISE)
def method(visit: Visit) -> HttpResponse:
    form = StanceMethodForm(posted(visit.request), initial={"method": visit.docket.stance_method})
    if form.is_valid():
        with form.showing_errors("method"):
            choose_stance_method(visit.user, visit.docket, **form.cleaned_data)
            messages.success(visit.request, "Saved. People’s answers and corrections stay.")
            return visit.redirect("opinions")
    return visit.render("opinions/method.html", form=form)
