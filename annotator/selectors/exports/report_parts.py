"""What the response to comments and the method statement share."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db.models import Count, Max, Min
from django.utils import dateformat, timezone

from annotator.formats.reports import Block, Heading, Paragraph, Report
from annotator.models import Waiver
from annotator.selectors.coverage import described, gaps_of
from annotator.selectors.exports.disclosure import Disclosure
from annotator.selectors.responses import Plan

# A list of more names than this is cut.
LISTED = 10


def day_of(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), "F j, Y")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: Sequence[str], total: int, where: str = "") -> str:
    """As "A, B and C" or, for the first few of a longer list, "A, B and 7 more"."""
    *most, last = [*names, f"{total - len(names):,} more{where}"] if total > len(names) else names
    return f"{', '.join(most)} and {last}" if most else last


def report_of(shown: Disclosure, title: str, draft: bool, blocks: Sequence[Block]) -> Report:
    marking = " – ".join(["DRAFT"] * draft + [*shown.inside(f"{shown.marking}, NOT FOR RELEASE")])
    docket, today = shown.docket, day_of(timezone.now())
    return Report(title, docket.title, f"Docket {docket.public_id}", today, marking, blocks)


def exceptions(shown: Disclosure, plan: Plan) -> Iterator[Block]:
    """The gaps that supervisors signed off and that still stand, by kind and reason."""
    docket = shown.docket
    for kind in Waiver.Kind:
        gaps = gaps_of(docket, kind, True)
        signed = docket.waivers.filter(kind=kind, subject__in=gaps.values("pk"))
        groups = signed.values_list("reason", "user__username").annotate(
            count=Count("pk"), first=Min("pk"), at=Max("created_at")
        )
        for number, (reason, user, count, _, at) in enumerate(groups.order_by("first")):
            if not number:
                yield Heading(2, kind.label, listed=False)
            subjects = signed.filter(reason=reason, user__username=user).values("subject")
            names = [
                f"Concern {plan.concern_numbers.get(gap.subject, gap.name)}"
                if kind == Waiver.Kind.CONCERN
                else shown.text(gap.name)
                if kind == Waiver.Kind.REJECTED
                else gap.name
                for gap in described(docket, kind, gaps.filter(pk__in=subjects)[:LISTED])
            ]
            where = "" if kind == Waiver.Kind.REJECTED else ", which the ledger marks"
            [by] = shown.inside(user) or ["a supervisor"]
            yield Paragraph(f"{listed(names, count, where)}. Signed off by {by} on {day_of(at)}.")
            yield Paragraph(shown.text(reason), "Reason:")
