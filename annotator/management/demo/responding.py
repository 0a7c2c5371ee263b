"""The demo's concerns and responses, and what it leaves outside them."""

from collections import Counter, defaultdict
from typing import Any

from django.db import transaction

from annotator.actions.concerns import place_excerpts, set_aside, share_response
from annotator.actions.coverage import sign_off
from annotator.actions.excerpts import refresh_excerpts
from annotator.actions.responses import update_response, write
from annotator.management.demo.script import Script
from annotator.models import Concern, Response, User, Waiver
from annotator.selectors.excerpts import unplaced

State = Response.State


@transaction.atomic
def respond(script: Script, writer: User, supervisor: User) -> None:
    docket = script.docket
    if docket.concerns.exists():
        return
    refresh_excerpts(docket)
    members, concerns = _members(script), {}
    for key, given in script.concerns.items():
        concern = concerns[key] = place_excerpts(writer, docket, members[key])
        write(writer, concern, "statement", "", given["statement"])
        if "answered_with" in given:
            share_response(writer, concern, concerns[given["answered_with"]])
    for key, given in script.concerns.items():
        if "response" in given:
            _answer(concerns[key], given, writer, supervisor)
    for number, reason in script.reading["set_aside"].items():
        set_aside(writer, docket, _left_in(script, number), reason)
    for number, reason in script.reading["signed_off"].items():
        sign_off(supervisor, docket, Waiver.Kind.EXCERPT, reason, _left_in(script, number))


def _members(script: Script) -> dict[str, list[int]]:
    """By concern. An excerpt goes where most of its sentences do, and the one to quote is first."""
    members: dict[str, list[int]] = defaultdict(list)
    for excerpt in unplaced(script.docket).select_related("issue"):
        votes = Counter(
            key
            for row in excerpt.wordings
            for key in script.answers[row].concerns
            if script.concerns[key]["issue"] == excerpt.issue.code
        )
        for key, _ in votes.most_common(1):
            quoted = script.comments[script.concerns[key]["quoted"]].row in excerpt.comments
            members[key].insert(0 if quoted else len(members[key]), excerpt.pk)
    return members


def _answer(concern: Concern, given: dict[str, Any], writer: User, supervisor: User) -> None:
    write(writer, concern, "response", "", given["response"])
    if given["state"] != State.DRAFT:
        update_response(writer, concern, state=State.REVIEW, rule_changed=given["rule_changed"])
    if given["state"] == State.APPROVED:
        seen = Response.objects.get(pk=concern.response_id).revision
        update_response(supervisor, concern, state=State.APPROVED, seen=seen)


def _left_in(script: Script, number: str) -> list[int]:
    row = script.comments[number].row
    return [excerpt.pk for excerpt in unplaced(script.docket) if row in excerpt.comments]
