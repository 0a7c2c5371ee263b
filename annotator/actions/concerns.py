"""Sorting excerpts into concerns."""

from collections.abc import Collection, Sequence

from django.db import transaction

from annotator.actions.audit import record
from annotator.actions.dockets import lock_docket
from annotator.actions.jobs import enqueue
from annotator.actions.responses import note, reopen
from annotator.errors import ConflictError, InputError
from annotator.models import Concern, Docket, Excerpt, Job, Response, User
from annotator.selectors.excerpts import live_excerpts, tally
from annotator.selectors.passages import IDS_PER_QUERY


def recount(concern: Concern) -> None:
    excerpts = live_excerpts(concern.docket).filter(concern=concern)
    concern.texts, concern.submissions = tally(
        excerpts.values_list("packed_texts", "packed_comments")
    )
    if not excerpts.filter(pk=concern.quotation_id or 0).exists():
        concern.quotation = excerpts.first()
    concern.save(update_fields=["texts", "submissions", "quotation"])


def _chosen(docket: Docket, ids: Collection[int]) -> list[Excerpt]:
    lock_docket(docket)
    if not ids:
        raise InputError("Choose some excerpts first.")
    found = live_excerpts(docket).defer("packed_comments", "packed_texts").in_bulk(list(ids))
    if len(found) < len(set(ids)):
        raise ConflictError("Some of those excerpts have since been recoded. Look at them again.")
    return [found[pk] for pk in ids]


def _current(concern: Concern) -> Concern:
    if found := Concern.objects.select_related("response").filter(pk=concern.pk).first():
        return found
    raise ConflictError("That concern has just been merged into another.")


def _move(
    docket: Docket, excerpts: Sequence[Excerpt], to: Concern | None, reason: str = ""
) -> None:
    ids = [excerpt.pk for excerpt in excerpts]
    for start in range(0, len(ids), IDS_PER_QUERY):
        moving = Excerpt.objects.filter(pk__in=ids[start : start + IDS_PER_QUERY])
        moving.update(concern=to, set_aside=reason, offered=None, group=None)
    for concern in docket.concerns.filter(pk__in={excerpt.concern_id or 0 for excerpt in excerpts}):
        recount(concern)
        if concern != to and not (
            concern.submissions or concern.statement or concern.response.text
        ):
            concern.delete()
    if to:
        recount(to)
    enqueue(Job.Kind.SUGGEST, docket.pk, docket.pk)


@transaction.atomic
def place_excerpts(
    user: User,
    docket: Docket,
    ids: Collection[int],
    concern: Concern | None = None,
    *,
    only_unplaced: bool = False,
) -> Concern:
    """Into a concern or, to accept a suggestion or to split, a new one that quotes the first."""
    excerpts = _chosen(docket, ids)
    if only_unplaced and any(excerpt.concern_id for excerpt in excerpts):
        raise ConflictError("A colleague has just put some of those in a concern.")
    concern = _current(concern) if concern else None
    if len({e.issue_id for e in excerpts} | ({concern.issue_id} if concern else set())) > 1:
        raise InputError(
            "A concern holds the excerpts of one issue. Recode them, or share a response."
        )
    if concern is None:
        response = docket.responses.create(owner=user)
        concern = docket.concerns.create(
            issue_id=excerpts[0].issue_id, response=response, quotation=excerpts[0]
        )
    elif added := sum(excerpt.concern_id != concern.pk for excerpt in excerpts):
        reopen(user, concern, f"Added {added:,} {'excerpt' if added == 1 else 'excerpts'}.")
    _move(docket, excerpts, concern)
    record("concern.place", user, docket.pk, concern=concern.pk, excerpts=len(excerpts))
    return concern


@transaction.atomic
def set_aside(user: User, docket: Docket, ids: Collection[int], reason: str) -> None:
    """As needing no response or, with no reason, back among those in no concern."""
    excerpts = _chosen(docket, ids)
    _move(docket, excerpts, None, reason)
    action = "concern.aside" if reason else "concern.release"
    record(action, user, docket.pk, excerpts=len(excerpts), reason=reason)


@transaction.atomic
def choose_quotation(user: User, docket: Docket, excerpt_id: int) -> None:
    [excerpt] = _chosen(docket, [excerpt_id])
    docket.concerns.filter(pk=excerpt.concern_id or 0).update(quotation=excerpt)
    record("concern.quote", user, docket.pk, concern=excerpt.concern_id)


@transaction.atomic
def merge_concerns(user: User, concern: Concern, into: Concern) -> None:
    """Both statements and both responses are kept, one after the other."""
    lock_docket(into.docket)
    concern, into = _current(concern), _current(into)
    if concern == into or concern.issue_id != into.issue_id:
        raise InputError("Choose another concern under the same issue.")
    into.statement = "\n\n".join(dict.fromkeys(filter(None, (into.statement, concern.statement))))
    into.save(update_fields=["statement"])
    _carry_over(user, concern, into.response)
    concern.excerpts.update(concern=into)
    record("concern.merge", user, into.docket_id, concern=concern.pk, into=into.pk)
    concern.delete()
    recount(into)
    reopen(user, into, "Merged another concern into this one.")


@transaction.atomic
def share_response(user: User, concern: Concern, other: Concern | None) -> None:
    """Answer a concern with the response of another or, with None, with one of its own again."""
    lock_docket(concern.docket)
    concern = _current(concern)
    response = _current(other).response if other else concern.response
    if other and response != concern.response:
        _carry_over(user, concern, response)
    elif not other and response.concerns.count() > 1:
        response = concern.docket.responses.create(owner=user, text=response.text)
    else:
        return
    concern.response = response
    concern.save(update_fields=["response"])
    reopen(user, concern, "Took on another concern." if other else "Copied from a shared response.")
    record("response.share", user, concern.docket_id, concern=concern.pk, response=response.pk)


def _carry_over(user: User, leaving: Concern, to: Response) -> None:
    """A response that is left with no concern would be lost from sight, and its history too."""
    old = leaving.response
    if old == to or old.concerns.count() > 1:
        return
    old.events.update(response=to)
    if old.text.strip() not in to.text:
        to.text = f"{to.text}\n\n{old.text}".strip()
        to.save(update_fields=["text"])
        note(user, to, "Took in another response.", to.text)
