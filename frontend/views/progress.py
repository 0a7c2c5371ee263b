"""Are we done? Accuracy by the random sample, and the missed-issue audit."""

from django.contrib import messages
from django.http import HttpResponse

from annotator.access import Can
from annotator.actions.checks import configure_learner, draw_audit, refresh_assessment
from annotator.selectors.accuracy import ENOUGH, accuracy_of
from annotator.selectors.audits import findings
from annotator.selectors.coding import Place
from annotator.selectors.status import worker_missing
from frontend.charts import learning_curve
from frontend.forms.checks import AuditForm, LearnerForm
from frontend.templatetags.display import counted
from frontend.views.base import Visit, docket_page, posted
from frontend.views.cards import cards


@docket_page(Can.READ)
def progress(visit: Visit) -> HttpResponse:
    measuring = refresh_assessment(visit.codebook)
    accuracy = accuracy_of(visit.codebook, visit.outline)
    return visit.render(
        "progress/accuracy.html",
        measuring=measuring,
        no_worker=measuring and worker_missing(visit.docket),
        accuracy=accuracy,
        chart=accuracy and learning_curve(tuple(accuracy.curve)),
        enough=ENOUGH,
    )


@docket_page(Can.READ)
def audits(visit: Visit) -> HttpResponse:
    form = AuditForm(posted(visit.request))
    if form.is_bound:
        visit.require(Can.SUPERVISE)
    if form.is_valid():
        with form.showing_errors():
            drawn = len(draw_audit(visit.user, visit.codebook, form.cleaned_data["size"]).wordings)
            messages.success(visit.request, f"Drew {counted(drawn, 'sentence')}.")
            return visit.redirect("audits")
    found = findings(visit.codebook)
    hidden = visit.coding([]).hidden
    page = visit.page([s for s in found[0].misses if s.wording not in hidden] if found else [])
    places = [Place(label.wording, label.comment) for label in page]
    shown = cards(visit, visit.coding([place.wording for place in places]), places)
    return visit.render("progress/audits.html", form=form, findings=found, page=page, cards=shown)


@docket_page(Can.SUPERVISE)
def learner(visit: Visit) -> HttpResponse:
    form = LearnerForm(posted(visit.request), initial=vars(visit.codebook))
    if form.is_valid():
        configure_learner(visit.user, visit.codebook, **form.cleaned_data)
        messages.success(visit.request, "Saved. It applies from the next round.")
        return visit.redirect("learner")
    return visit.render("progress/learner.html", form=form)
