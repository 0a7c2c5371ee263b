"""The response to comments, as it is published."""

from collections import defaultdict
from collections.abc import Iterator
from textwrap import shorten

from annotator.formats.reports import Block, Heading, Notice, Paragraph, Quotation, Report
from annotator.models import Concern, Response, Waiver
from annotator.selectors.campaigns import campaigns_of
from annotator.selectors.coverage import coverage_of
from annotator.selectors.excerpts import Quote, live_excerpts
from annotator.selectors.exports.disclosure import Disclosure
from annotator.selectors.exports.report_parts import LISTED, counted, exceptions, listed, report_of
from annotator.selectors.responses import Plan

QUOTED_CHARACTERS = 1_500
RULE = {True: "The rule was changed in response.", False: "The rule was not changed in response."}


def response_report(shown: Disclosure, final: bool) -> Report:
    return report_of(
        shown, "Response to Comments", not final, list(_Response(shown, final).blocks())
    )


def _anchor(concern: Concern) -> str:
    return f"concern_{concern.pk}"


class _Response:
    def __init__(self, shown: Disclosure, final: bool) -> None:
        self.shown, self.final, self.docket = shown, final, shown.docket
        self.plan = Plan(self.docket)
        self.answered = defaultdict(list)
        for concern in self.plan.concerns:
            self.answered[concern.response_id].append(concern)
        signed = self.docket.waivers.filter(kind=Waiver.Kind.CONCERN)
        self.waived = set(signed.values_list("subject", flat=True))

    def blocks(self) -> Iterator[Block]:
        signed_off = list(exceptions(self.shown, self.plan))
        yield from self.introduction(bool(signed_off))
        used = {pk for s in self.plan.sections if s.concerns for pk in s.node.lineage}
        for section in self.plan.sections:
            node = section.node
            yield Heading(node.depth + 1, f"{section.number}  {node.issue.name}")
            if node.issue.pk not in used:
                yield Paragraph("No concern is recorded under this issue.")
            for concern in section.concerns:
                title = f"Concern {self.plan.concern_numbers[concern.pk]}"
                yield Heading(node.depth + 2, title, False, _anchor(concern))
                yield from self.comment(concern)
                yield from self.response(concern)
        if signed_off:
            yield Heading(1, "Appendix: Exceptions")
            yield Paragraph("These matters were left open, each for the reason given.")
            yield from signed_off

    def introduction(self, excepted: bool) -> Iterator[Block]:
        docket, shown = self.docket, self.shown
        yield Heading(1, "Introduction")
        if not self.final:
            gaps = [f"{k.label}: {n:,}." for k, n in coverage_of(docket).open.items() if n]
            still = ["Still open:", *gaps] if gaps else []
            yield Notice(
                " ".join(["This is a draft, and not the agency’s final response.", *still])
            )
        copies = [campaign.comments for campaign in campaigns_of(docket)]
        responses = sum(self.printed(first.response) for first, *_ in self.answered.values())
        aside = live_excerpts(docket).exclude(set_aside="").count()
        submissions = counted(docket.comment_count(), "submission")
        campaigns = counted(len(copies), "campaign")
        sentences = [
            f"The agency received {submissions} in docket {docket.public_id}.",
            copies and f"Form letters account for {sum(copies):,} of them, in {campaigns}.",
            shown.withdrawn and f"The total includes {len(shown.withdrawn):,} later withdrawn.",
            f"This document sets out {counted(len(self.plan.concerns), 'concern')} that commenters "
            f"raised, arranged by issue, and gives {counted(responses, 'response')}.",
            aside and f"The agency set aside {counted(aside, 'passage')} as needing no response.",
            excepted and "The appendix lists the exceptions that a supervisor signed off.",
        ]
        yield Paragraph(" ".join(each for each in sentences if isinstance(each, str)))
        yield Paragraph(
            "Comments that make the same point are answered together. Each concern is stated, "
            "with the comments that raise it and a representative quotation. A response that "
            "answers several concerns is given once, under the first. The ledger and the commenter "
            "index that accompany this document list the responses to every submission."
        )
        if not shown.internal:
            yield Paragraph(
                "E-mail addresses, telephone numbers and street addresses are masked in "
                "quotations. A comment that holds protected information is cited, not quoted."
            )

    def comment(self, concern: Concern) -> Iterator[Block]:
        shown, rows = self.shown, self.plan.commenters[concern.pk]
        cited = self.docket.comment_set.filter(pk__in=map(self.docket.id_of, rows[:LISTED]))
        ids = list(cited.order_by("pk").values_list("public_id", flat=True))
        statement = shown.text(concern.statement.strip()) or "[The concern has not been worded.]"
        texts = f", {counted(concern.texts, 'distinct text')}" * (concern.texts != len(rows))
        names = listed(ids, len(rows), ", listed in the ledger")
        yield Paragraph(
            f"{statement} ({counted(len(rows), 'submission')}{texts}: {names}.)", "Comment:"
        )
        if quote := self.quotation(concern):
            comment, text = quote.comment, shown.text(quote.text)
            if len(text) > QUOTED_CHARACTERS:
                text = shorten(text, QUOTED_CHARACTERS, placeholder=" […]")
            sender = map(shown.text, (comment.submitter, comment.organization))
            file = shown.text(quote.attachment.name) if quote.attachment else ""
            source = [*sender, comment.public_id, file, f"p. {quote.page}" if quote.page else ""]
            yield Quotation(f"“{text}”", ", ".join(filter(None, source)))

    def quotation(self, concern: Concern) -> Quote | None:
        """The writer's choice or, if that cannot be quoted, the most sent that can."""
        excerpts = live_excerpts(self.docket).filter(concern=concern)
        for candidates in (excerpts.filter(pk=concern.quotation_id or 0), excerpts):
            for excerpt in candidates.iterator(20):
                if quote := self.shown.quotes([excerpt]).get(excerpt.pk):
                    return quote
        return None

    def printed(self, response: Response) -> bool:
        """A final document has no words that nobody approved."""
        approved = response.state == Response.State.APPROVED
        return approved if self.final else bool(response.text.strip())

    def response(self, concern: Concern) -> Iterator[Block]:
        response, numbers = concern.response, self.plan.concern_numbers
        first, *others = self.answered[response.pk]
        if not self.printed(response):
            if concern.pk in self.waived:
                yield Paragraph("None is given, for the reason in the appendix.", "Response:")
            else:
                yield Notice("[Unanswered: this concern has no response yet.]")
        elif concern != first:
            see = f"See the response to Concern {numbers[first.pk]}."
            yield Paragraph(see, "Response:", _anchor(first))
        else:
            # The agency's own words, whose addresses and numbers are meant to be read.
            yield Paragraph(response.text, "Response:")
            if others:
                also = listed([numbers[other.pk] for other in others], len(others))
                yield Paragraph(
                    f"This response also answers Concern{'s' * (len(others) > 1)} {also}."
                )
            if response.rule_changed is not None:
                yield Paragraph(RULE[response.rule_changed], "Outcome:")
            if response.state != Response.State.APPROVED:
                yield Notice(f"[Not approved: {response.get_state_display().lower()}.]")
            for owner in filter(None, self.shown.inside(response.owner)):
                yield Paragraph(owner.username, "Owner:")
