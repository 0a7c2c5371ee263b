"""Choose what to redact, see what will go, and confirm."""

from django.http import HttpResponse

from annotator.access import Can, comment_in
from annotator.actions.redactions import draft_redaction, request_redaction, resume_redactions
from annotator.selectors.redactions import has_stalled, preview_of
from annotator.selectors.status import worker_missing
from frontend.forms.redaction import RedactionForm
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.ADMINISTER)
def redact(visit: Visit, number: int) -> HttpResponse:
    request, comment = visit.request, comment_in(visit.docket, number)
    if posted(request, "resume"):
        resume_redactions(visit.docket)
        return visit.redirect("redact", number)
    form = RedactionForm(posted(request))
    if not posted(request, "back") and form.is_valid():
        with form.showing_errors():
            values = form.cleaned_data
            values |= {"words": ""} if values["whole"] else {}
            draft = draft_redaction(visit.user, comment, **values)
            if posted(request, "confirm"):
                request_redaction(draft)
                return visit.redirect("redact", number)
            shown = {"comment": comment, "draft": draft, "preview": preview_of(draft)}
            return visit.render("redaction/confirm.html", form=form, **shown)
    redactions = list(comment.redactions.select_related("user"))
    return visit.render(
        "redaction/choose.html",
        comment=comment,
        form=form,
        redactions=redactions,
        under_way=not all(redaction.done for redaction in redactions),
        stalled=has_stalled(visit.docket),
        no_worker=worker_missing(visit.docket),
    )
