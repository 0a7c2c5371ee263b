"""The excerpts by issue, and the campaign report."""

from collections import Counter, defaultdict

from annotator.formats.sheets import Rows
from annotator.models import Master
from annotator.selectors.campaigns import campaigns_of, letter_texts
from annotator.selectors.excerpts import live_excerpts
from annotator.selectors.exports.disclosure import WITHHELD, Disclosure
from annotator.selectors.exports.ledger import READ, READ_AS_COPY, Outcomes, Readings, entries
from annotator.selectors.responses import Plan

EXCERPTS_PER_READ = 100


def excerpt_rows(shown: Disclosure) -> Rows:
    """Each once, under the first comment that can be quoted."""
    yield (
        *("section", "issue", "issue_name", "concern", "response", "comment_id", "commenter"),
        *("organization", "attachment", "page", "position", "text", "distinct_texts"),
        *("submissions", "set_aside", *shown.inside("set_aside_reason")),
    )
    docket, plan = shown.docket, Plan(shown.docket)
    numbers: dict[int | None, tuple[str, str]] = {
        c.pk: (plan.concern_numbers[c.pk], plan.response_numbers[c.response_id])
        for c in plan.concerns
    }
    order = {pk: at for at, pk in enumerate(numbers)}
    for section in plan.sections:
        issue = section.node.issue
        placed = live_excerpts(docket).filter(issue=issue).values_list("pk", "concern_id")
        ids = [pk for pk, _ in sorted(placed, key=lambda each: order.get(each[1], len(order)))]
        for at in range(0, len(ids), EXCERPTS_PER_READ):
            batch = ids[at : at + EXCERPTS_PER_READ]
            found = docket.excerpts.in_bulk(batch)
            quoted = shown.quotes(list(found.values()))
            for excerpt in filter(shown.sees, (found[pk] for pk in batch if pk in found)):
                source: tuple[object, ...]
                if quote := quoted.get(excerpt.pk):
                    comment, file = quote.comment, quote.attachment.name if quote.attachment else ""
                    names = map(shown.text, (comment.submitter, comment.organization, file))
                    place = (quote.page, quote.position)
                    source = (comment.public_id, *names, *place, shown.text(quote.text))
                else:
                    comment = docket.comment_set.get(pk=docket.id_of(excerpt.comments[0]))
                    source = (comment.public_id, *[None] * 5, WITHHELD)
                yield (
                    *(section.number, issue.code, issue.name),
                    *numbers.get(excerpt.concern_id, ("", "")),
                    *(*source, excerpt.texts, excerpt.submissions),
                    *("yes" if excerpt.set_aside else "", *shown.inside(excerpt.set_aside)),
                )


def campaign_rows(shown: Disclosure) -> Rows:
    yield (
        *("campaign", "submissions", "unedited", "with_added_text", "read", "first_comment_id"),
        *("issues", "responses", "letter"),
    )
    docket = shown.docket
    masters = Master.objects.filter(campaign__docket=docket).order_by("pk").in_bulk()
    outcomes, readings = Outcomes(shown), Readings(docket)
    first, read = dict[int, str](), Counter[int]()
    # As dictionaries, which keep their order.
    issues, responses = (defaultdict[int, dict[str, None]](dict) for _ in range(2))
    letters = defaultdict[int, dict[int, Master]](dict)
    for entry in entries(docket):
        if entry.master is not None and (master := masters.get(entry.master)):
            pk = master.campaign_id
            first.setdefault(pk, entry.id)
            letters[pk][master.pk] = master
            read[pk] += readings.state(entry.row) in (READ, READ_AS_COPY)
            issues[pk] |= dict.fromkeys(outcomes.issues[entry.row].split(";"))
            responses[pk] |= dict.fromkeys(outcomes.responses[entry.row].split(";"))
    for campaign in campaigns_of(docket):
        pk = campaign.pk
        yield (
            shown.campaign_of(next(iter(letters[pk]), None)),
            *(
                campaign.comments,
                campaign.unedited,
                campaign.with_additions,
                read[pk],
                first.get(pk),
            ),
            *(";".join(filter(None, names[pk])) for names in (issues, responses)),
            "\n\n".join(_letter(shown, master) for master in letters[pk].values()),
        )


def _letter(shown: Disclosure, master: Master) -> str:
    texts = letter_texts(shown.docket, [master.wordings])
    return shown.text(
        " ".join(WITHHELD if row in shown.private else texts[row] for row in master.wordings)
    )
