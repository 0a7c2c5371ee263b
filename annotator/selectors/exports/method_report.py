"""The method statement: how the comments were analysed, from the record alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from importlib.metadata import version

import numpy as np
from django.db.models import Count

from analysis.agreement import Figure
from annotator.formats.reports import Block, Heading, Notice, Paragraph, Report, Table
from annotator.models import Codebook, Comment, Judgement, Response
from annotator.selectors.accuracy import accuracy_of
from annotator.selectors.agreement import Agreement
from annotator.selectors.attachments import attachments_of, waiting_attachments
from annotator.selectors.audits import findings
from annotator.selectors.campaigns import campaigns_of
from annotator.selectors.coding import Coding
from annotator.selectors.coverage import coverage_of
from annotator.selectors.excerpts import live_excerpts, unplaced
from annotator.selectors.exports import ledger
from annotator.selectors.exports.disclosure import Disclosure
from annotator.selectors.exports.report_parts import (
    LISTED,
    counted,
    day_of,
    exceptions,
    listed,
    report_of,
)
from annotator.selectors.first_answers import effective_judgements
from annotator.selectors.outline import codebook_of, outline_of
from annotator.selectors.reading import unread_tasks
from annotator.selectors.responses import Plan
from annotator.selectors.status import statuses_of

Purpose = Judgement.Purpose
WAYS = {
    Purpose.QUERY: "On sentences that the model asked about",
    Purpose.SAMPLE: "On a random sample",
    Purpose.AUDIT: "In an audit for missed issues",
    Purpose.READING: "While reading a comment",
    Purpose.BULK: "In bulk, on the results of a search",
    Purpose.IMPORT: "Imported from a file",
    Purpose.SECOND: "As a second opinion",
    Purpose.CALIBRATION: "In a calibration set",
    Purpose.CORRECTION: "As a correction",
    Purpose.ADJUDICATION: "As an adjudication",
}


def method_report(shown: Disclosure, final: bool) -> Report:
    codebook, plan = codebook_of(shown.docket), Plan(shown.docket)
    sections = {
        "What was received": _received(shown),
        "What people read": _read(shown),
        "What people coded, and what the model did": _coded(shown, codebook),
        "Agreement between coders": _agreement(shown, codebook),
        "The audit for missed issues": _audit(codebook),
        "Concerns and responses": _responses(plan),
        "Exceptions": _exceptions(shown, plan),
        "What is withheld": _withheld(shown),
    }
    blocks: list[Block] = []
    for number, (title, section) in enumerate(sections.items(), 1):
        blocks += [Heading(1, f"{number}  {title}"), *section]
    return report_of(shown, "Method Statement", not final, blocks)


def _counts(subject: str, counts: Mapping[str, int]) -> Table:
    return Table((subject, "Number"), [(name, f"{n:,}") for name, n in counts.items()])


def _received(shown: Disclosure) -> Iterator[Block]:
    docket = shown.docket
    statuses = Counter(statuses_of(docket))
    copies = [campaign.comments for campaign in campaigns_of(docket)]
    yield Paragraph(
        f"The comments were analysed with docketsift {version('docketsift')}, which made this "
        "statement from its record of the work. Software split each submission, with its "
        "attachments, into sentences, and grouped copies of form letters into campaigns."
    )
    yield _counts(
        "Received",
        {
            "Submissions": statuses.total(),
            "Submissions with all their text available": statuses[Comment.Status.IMPORTED],
            "Submissions with an attachment that could not be read": statuses[
                Comment.Status.INCOMPLETE
            ],
            "Submissions with no text": statuses[Comment.Status.NO_TEXT],
            "Submissions withdrawn": statuses[Comment.Status.WITHDRAWN],
            "Campaigns": len(copies),
            "Submissions in campaigns": sum(copies),
            "Attachments": attachments_of(docket).count(),
            "Attachments that could not be read": waiting_attachments(docket).count(),
        },
    )


def _read(shown: Disclosure) -> Iterator[Block]:
    docket, readings = shown.docket, ledger.Readings(shown.docket)
    states = Counter(map(readings.state, range(docket.comment_count())))
    tasks, readers = docket.tasks.count(), {n for names in readings.readers.values() for n in names}
    yield Paragraph(
        f"The docket’s text is held by {counted(tasks, 'submission')}: one for each form letter, "
        "each addition to one, and each individual letter. Of these, "
        f"{tasks - unread_tasks(docket).count():,} were marked as read, by "
        f"{counted(len(readers), 'reader')}. A copy counts as read when the submission that "
        "stands for it was read. A prediction by the model never counts as reading."
    )
    yield _counts(
        "Submissions",
        {
            "Read": states[ledger.READ],
            "Copies of a submission that was read": states[ledger.READ_AS_COPY],
            "Not read": states[ledger.UNREAD],
            "With nothing to read": states[ledger.NOTHING_TO_READ],
        },
    )
    for names in filter(None, shown.inside(sorted(readers))):
        yield Paragraph(listed(names, len(names)), "Readers:")


def _coded(shown: Disclosure, codebook: Codebook) -> Iterator[Block]:
    coding, outline = Coding(codebook), outline_of(codebook)
    body = coding.concordance.body
    labelled = {label.wording for label in coding.labels}
    uncoded = np.setdiff1d(body, list(labelled))
    by_people = len(body) - len(uncoded)
    by_model = int(np.isin(uncoded, np.flatnonzero(coding.predicted.answer >= 0)).sum())
    judgements = effective_judgements(codebook)
    coders = sorted(judgements.values_list("user__username", flat=True).distinct())
    yield Paragraph(
        f"Sentences were coded by {counted(len(coders), 'coder')}, under an outline of "
        f"{counted(len(outline), 'issue')}. A code applies to every copy of its sentence, unless "
        "the coder confined it to one comment. A model learned from these codes, chose sentences "
        "to ask about, and predicted issues for the rest. It also suggested how to group passages. "
        "Only people’s codes put a passage into the response to comments or an issue into the "
        "ledger."
    )
    yield _counts(
        "Distinct sentences, without greetings and signatures",
        {
            "Coded by a person": by_people,
            "With only the model’s prediction": by_model,
            "With neither": len(body) - by_people - by_model,
            "All": len(body),
        },
    )
    if purposes := dict(judgements.values_list("purpose").annotate(Count("pk"))):
        ways = {name: purposes[way] for way, name in WAYS.items() if way in purposes}
        yield _counts("Coding decisions", ways)
    if accuracy := accuracy_of(codebook, outline):
        right = accuracy.now.detailed
        yield Paragraph(
            "On a random sample that it did not learn from, the model’s first choice was among the "
            f"coder’s for {right.value:.0%} of sentences (95% interval {right.low:.0%} to "
            f"{right.high:.0%}; n = {right.n:,})."
        )
    else:
        yield Paragraph("The model’s accuracy was not measured on a random sample.")
    for names in filter(None, shown.inside(coders)):
        yield Paragraph(listed(names, len(names)), "Coders:")


def _figure(name: str, figure: Figure) -> tuple[str, str, str]:
    value = "undefined" if figure.value is None else f"{figure.value:.2f}"
    if figure.low is not None and figure.high is not None:
        value += f" ({figure.low:.2f} to {figure.high:.2f})"
    return name, value, f"{figure.n:,}"


def _agreement(shown: Disclosure, codebook: Codebook) -> Iterator[Block]:
    scores = Agreement(codebook, outline_of(codebook), shown.viewer).overall
    yield Paragraph(
        "Agreement is measured on the sentences that several people coded independently, before "
        "any adjudication; n is their number. It is undefined where there are no such sentences, "
        "or where the answers do not vary. Brackets give 95% intervals."
    )
    yield Table(
        ("Measure", "Value", "n"),
        [
            _figure("Overlap of the issues chosen", scores.overlap),
            _figure("Overlap of top-level issues", scores.top_level_overlap),
            _figure("Cohen’s kappa", scores.cohen),
            _figure("Fleiss’s kappa", scores.fleiss),
            _figure("Krippendorff’s alpha", scores.alpha),
        ],
    )


def _audit(codebook: Codebook) -> Iterator[Block]:
    if not (audits := findings(codebook)):
        yield Paragraph("No audit was drawn, so the model’s miss rate is undefined (n = 0).")
    for found in audits:
        rate = "The miss rate is undefined (n = 0)."
        if found.rate is not None:
            rate = (
                f"People coded {found.answered:,} and found an issue in {found.missed:,}: a miss "
                f"rate of {found.rate:.1%}, and at most {found.bound:.1%} with 95% confidence "
                f"(n = {found.answered:,})."
            )
        yield Paragraph(
            f"Of {counted(found.audit.population, 'uncoded sentence')} in which the model saw no "
            f"issue, {found.size:,} were drawn at random. {rate}",
            f"Audit of {day_of(found.audit.created_at)}:",
        )


def _responses(plan: Plan) -> Iterator[Block]:
    excerpts = live_excerpts(plan.docket)
    responses = {concern.response for concern in plan.concerns}
    approved = [response for response in responses if response.state == Response.State.APPROVED]
    yield Paragraph(
        "Neighbouring sentences coded with one issue form an excerpt. Writers grouped excerpts "
        "into concerns and wrote the responses. Only a supervisor can approve a response, and a "
        "later comment that raises its concern reopens it."
    )
    yield _counts(
        "Result",
        {
            "Excerpts in a concern": excerpts.exclude(concern=None).count(),
            "Excerpts set aside as needing no response": excerpts.exclude(set_aside="").count(),
            "Excerpts in no concern, signed off or not": unplaced(plan.docket).count(),
            "Concerns": len(plan.concerns),
            "Responses approved": len(approved),
            "Approved responses that changed the rule": sum(bool(r.rule_changed) for r in approved),
            "Responses not approved": len(responses) - len(approved),
        },
    )


def _exceptions(shown: Disclosure, plan: Plan) -> Iterator[Block]:
    for kind, count in coverage_of(shown.docket).open.items():
        if count:
            yield Notice(f"Still open. {kind.label}: {count:,}.")
    yield from list(exceptions(shown, plan)) or [Paragraph("No exception was signed off.")]


def _withheld(shown: Disclosure) -> Iterator[Block]:
    yield Paragraph(
        f"Public documents and tables leave out the text of "
        f"{counted(len(shown.withdrawn), 'withdrawn submission')} and of "
        f"{len(shown.protected - shown.withdrawn):,} flagged as protected; each keeps its ID and "
        "its row in the ledger. E-mail addresses, telephone numbers and street addresses in "
        "commenters’ text are masked by pattern."
    )
    reasons: dict[tuple[bool, str], dict[str, None]] = {}
    redactions = shown.docket.redactions.order_by("pk")
    for whole, reason, name in redactions.values_list("whole", "reason", "comment__public_id"):
        reasons.setdefault((whole, reason), {})[name] = None
    if not reasons:
        yield Paragraph("Nothing was redacted.")
    for (whole, reason), names in reasons.items():
        yield Paragraph(
            f"{listed(list(names)[:LISTED], len(names))}. Reason: {shown.text(reason)}",
            f"Redacted in {'whole' if whole else 'part'}:",
        )
