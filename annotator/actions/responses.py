"""Wording concerns, and writing and approving their responses."""

from django.db import transaction
from django.db.models import F

from analysis.merging import Merged, merge
from annotator import limits
from annotator.access import Can, require
from annotator.actions.audit import record
from annotator.actions.dockets import lock_docket
from annotator.errors import ConflictError, InputError
from annotator.models import Concern, Response, User, Waiver

State = Response.State
UNCHANGED = object()


def note(user: User | None, response: Response, what: str, text: str = "", key: str = "") -> None:
    response.events.create(user=user, what=what, text=text, key=key)
    Response.objects.filter(pk=response.pk).update(revision=F("revision") + 1)


def reopen(user: User | None, concern: Concern, why: str) -> None:
    """What was approved, or signed off, was the concern as it stood."""
    concern.docket.waivers.filter(kind=Waiver.Kind.CONCERN, subject=concern.pk).delete()
    approved = Response.objects.filter(pk=concern.response_id, state=State.APPROVED)
    if approved.update(state=State.REVIEW):
        why += " The response is in review again."
        record("response.reopen", user, concern.docket_id, concern=concern.pk)
    note(user, concern.response, why)


def _locked(concern: Concern) -> Concern:
    lock_docket(concern.docket)
    if found := concern.docket.concerns.select_related("response").filter(pk=concern.pk).first():
        return found
    raise ConflictError("This concern has been merged into another. Copy your text from here.")


@transaction.atomic
def write(user: User, concern: Concern, field: str, base: str, text: str, key: str = "") -> Merged:
    """Save the `statement` or the `response`, merged with whatever was saved since `base`."""
    concern = _locked(concern)
    response = concern.response
    holder, name = (concern, "statement") if field == "statement" else (response, "text")
    current = getattr(holder, name)
    if key and response.events.filter(user=user, key=key).exists():
        return Merged(current)
    merged = merge(base, current, text)
    if merged.text == current:
        return merged
    if len(merged.text) > limits.RESPONSE_CHARACTERS:
        raise InputError(f"The text can have at most {limits.RESPONSE_CHARACTERS:,} characters.")
    what = "Worded the concern." if field == "statement" else "Edited the response."
    # One line in the log for each turn at it, not for each keystroke.
    if not response.events.filter(pk__in=response.events.order_by("-pk")[:1], user=user, what=what):
        record("response.write", user, concern.docket_id, concern=concern.pk)
    setattr(holder, name, merged.text)
    holder.save(update_fields=[name])
    if merged.clashed:
        note(user, response, "Edited a sentence at the same time as a colleague.", text)
    note(user, response, what, merged.text, key)
    if Response.objects.filter(pk=response.pk, state=State.APPROVED).update(state=State.REVIEW):
        note(user, response, "The approved text was changed, so it is in review again.")
    return merged


@transaction.atomic
def update_response(
    user: User,
    concern: Concern,
    *,
    state: str = "",
    seen: int | None = None,
    owner: object = UNCHANGED,
    rule_changed: object = UNCHANGED,
) -> None:
    """To approve, give the revision that was `seen`."""
    response = _locked(concern).response
    news = []
    if owner is not UNCHANGED and owner != response.owner:
        response.owner = owner if isinstance(owner, User) else None
        news.append(f"Gave it to {owner or 'nobody'}.")
    if rule_changed is not UNCHANGED and rule_changed != response.rule_changed:
        response.rule_changed = None if rule_changed is None else bool(rule_changed)
        said = {True: "the rule changed", False: "the rule did not change", None: "it is undecided"}
        news.append(f"Recorded that {said[response.rule_changed]}.")
        if response.state == State.APPROVED:
            state = state or State.REVIEW
    if state == State.APPROVED and (news or response.state != state):
        _check_approval(user, response, seen)
    if state and state != response.state:
        response.state = state
        news.append(f"Marked it {State(state).label.lower()}.")
    if news:
        response.save(update_fields=["owner", "rule_changed", "state"])
        note(user, response, " ".join(news))
        record("response.update", user, response.docket_id, concern=concern.pk, what=news)


def _check_approval(user: User, response: Response, seen: int | None) -> None:
    require(user, response.docket_id, Can.SUPERVISE)
    if seen != response.revision:
        raise ConflictError("It has changed since you read it. Read it again before you approve.")
    if not response.text.strip():
        raise InputError("Write the response before approving it.")
    if any(
        not concern.statement.strip() for concern in response.concerns.filter(submissions__gt=0)
    ):
        raise InputError("Word each concern that it answers before approving it.")
    if response.rule_changed is None:
        raise InputError("Say whether the rule changed before approving it.")
