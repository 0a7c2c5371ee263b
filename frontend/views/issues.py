"""The issue tree, and the sentences under each issue."""

from django.http import Http404, HttpResponse

from annotator.access import Can
from annotator.models.codebooks import EDITABLE
from annotator.selectors.coding import NO_ISSUE, Source
from frontend.views.base import Visit, docket_page
from frontend.views.cards import cards


@docket_page(Can.READ, EDITABLE)
def tree(visit: Visit) -> HttpResponse:
    tallies = visit.coding().tallies(visit.outline)
    rows = [(node, tallies[node.issue.pk]) for node in visit.outline]
    largest = max((tally.total for _, tally in rows), default=0)
    return visit.render("issues/tree.html", rows=rows, none=tallies[NO_ISSUE], largest=largest or 1)


@docket_page(Can.READ, EDITABLE)
def issue(visit: Visit, pk: int) -> HttpResponse:
    node = visit.outline.nodes.get(pk)
    if node is None and pk != NO_ISSUE:
        raise Http404
    coding = visit.coding()
    tally = coding.tallies(visit.outline)[pk]
    tabs = {source: getattr(tally, source) for source in Source}
    chosen = (source for source in Source if source == visit.request.GET.get("source"))
    source = next(chosen, None) or next((s for s in Source if tabs[s]), Source.CODED)
    branch = visit.outline.branch(pk) if node else {NO_ISSUE}
    page = visit.page(coding.wordings(source, branch))
    return visit.render(
        "issues/issue.html",
        node=node,
        children=visit.outline.children[pk] if node else [],
        tabs=tabs.items(),
        source=source,
        page=page,
        cards=cards(visit, coding, [coding.place(source, item) for item in page.object_list]),
    )
