"""The demo's work in the queue: rounds, double coding, an audit and adjudication."""

from collections.abc import Sequence

from django.db import transaction

from annotator.actions.checks import draw_audit
from annotator.actions.codebooks import request_round
from annotator.actions.queries import answer_query, lease_queries, skip_query
from annotator.actions.team import adjudicate, set_double_share
from annotator.jobs.runner import run_here
from annotator.management.demo.script import Script
from annotator.models import Codebook, Query, User
from annotator.models.dockets import row_of
from annotator.selectors.disputes import latest_judgement, settled_wordings
from annotator.selectors.outline import codebook_of

QUEUE_ANSWERS = 320
DOUBLE_PERCENT = 30
AUDIT_SIZE = 20
# Rounds are most of the loading time, so there are fewer than a live team would have.
TURNS_PER_ROUND = 2


def work_the_queue(script: Script, analysts: Sequence[User], supervisor: User) -> None:
    codebook = codebook_of(script.docket)
    seats = Query.objects.filter(codebook=codebook)
    if not codebook.audits.exists():
        set_double_share(supervisor, codebook, DOUBLE_PERCENT)
        while seats.exclude(state__in=Query.LIVE).count() < QUEUE_ANSWERS:
            for analyst in [*analysts] * TURNS_PER_ROUND:
                _take_turn(script, codebook, analyst)
            run_here(request_round(codebook))
        draw_audit(supervisor, codebook, AUDIT_SIZE)
    # With double coding still on, every turn would leave more second opinions owing.
    set_double_share(supervisor, codebook, 0)
    while seats.filter(state__in=Query.LIVE, purpose__in=["audit", "second"]).exists():
        for analyst in analysts:
            _take_turn(script, codebook, analyst)
    set_double_share(supervisor, codebook, DOUBLE_PERCENT)
    _settle_half(script, codebook, supervisor)


@transaction.atomic
def _take_turn(script: Script, codebook: Codebook, analyst: User) -> None:
    for query in lease_queries(analyst, codebook):
        if answer := script.answers.get(row_of(query.wording_id)):
            second = query.purpose == Query.Purpose.SECOND
            answer_query(analyst, query, answer.second_opinion if second else answer.issues)
        else:
            skip_query(query)


@transaction.atomic
def _settle_half(script: Script, codebook: Codebook, supervisor: User) -> None:
    if settled_wordings(codebook):
        return
    seconds = Query.objects.filter(
        codebook=codebook, purpose=Query.Purpose.SECOND, state=Query.State.ANSWERED
    )
    answers = {row_of(q.wording_id): script.answers[row_of(q.wording_id)] for q in seconds}
    disputed = [row for row, answer in answers.items() if answer.issues != answer.second_opinion]
    for row in disputed[::2]:
        adjudicate(supervisor, codebook, row, answers[row].issues, latest_judgement(codebook))
