"""Adding one issue to many sentences, as a batch that can be undone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction

from annotator import limits
from annotator.access import Can, require
from annotator.actions.codebooks import lock
from annotator.actions.labels import adjudicated, append_batch, undo_batch
from annotator.errors import InputError
from annotator.models import Batch, Codebook, Issue, Judgement, User
from annotator.selectors.coding import Coding, Place
from annotator.selectors.outline import issue_ids

# The codebook is locked while a batch is written, and analysts wait for it.
MAX_SENTENCES = 2_000
BULK = Judgement.Purpose.BULK


@dataclass
class Plan:
    """What coding some hits would do. All but `copies` count distinct sentences."""

    judgements: list[Judgement] = field(default_factory=list)
    copies: int = 0
    labelled: int = 0
    # Left alone.
    done: int = 0
    adjudicated: int = 0
    hidden: int = 0
    courtesies: int = 0


def plan_coding(user: User, codebook: Codebook, places: Sequence[Place], issue: Issue) -> Plan:
    """`places` names each wording once. Where that copy is an exception, only it is coded."""
    if len(places) > MAX_SENTENCES:
        raise InputError(f"At most {MAX_SENTENCES:,} distinct sentences can be coded at once.")
    coding = Coding(codebook, [place.wording for place in places], user)
    concordance, settled, plan = coding.concordance, adjudicated(codebook), Plan()
    closed = {label.wording for label in coding.labels if label.judgement in settled}
    general = set()
    for wording, comment in places:
        current = coding.result(wording, comment)
        # A prediction is nobody's decision, so it is replaced and not added to.
        kept = current.issues if current.judgement else ()
        if wording in coding.hidden:
            plan.hidden += 1
        elif wording in closed:
            plan.adjudicated += 1
        elif issue.pk in kept:
            plan.done += 1
        elif concordance.first[wording] < 0:
            plan.courtesies += 1
        elif len(kept) >= limits.ISSUES_PER_ANSWER:
            raise InputError(f"One of these sentences already has {len(kept)} issues, the limit.")
        else:
            plan.labelled += bool(current.judgement)
            if current.only_here:
                plan.copies += int(concordance.count_in([wording], [comment])[0])
            else:
                plan.copies += int(concordance.sentences[wording])
                general.add(wording)
            plan.judgements.append(
                Judgement(
                    wording_id=codebook.docket.id_of(wording),
                    comment_id=codebook.docket.id_of(comment),
                    only_here=current.only_here,
                    issues=sorted([*kept, issue.pk]),
                    suggestion_visible=True,
                )
            )
    exceptions = [place for place in coding.overrides if place[0] in general]
    plan.copies -= int(
        concordance.count_in([w for w, _ in exceptions], [c for _, c in exceptions]).sum()
    )
    return plan


@transaction.atomic
def code_in_bulk(
    user: User, codebook: Codebook, places: Sequence[Place], issue: Issue, *, query: str, key: str
) -> Batch | None:
    """The batch that this key made, now or before; None if there was nothing to change."""
    lock(codebook)
    if earlier := codebook.batches.filter(user=user, purpose=BULK, key=key).first():
        return earlier
    # The issue may have left the outline before the lock was taken.
    issue_ids(codebook, [issue.code])
    judgements = plan_coding(user, codebook, places, issue).judgements
    if not judgements:
        return None
    description = f"{issue.name}, for {f'the search {query}' if query else 'a filtered list'}"
    batch = codebook.batches.create(user=user, purpose=BULK, description=description, key=key)
    append_batch(batch, judgements)
    return batch


def undo_bulk(user: User, batch: Batch) -> None:
    require(user, batch.codebook.docket_id, Can.CORRECT if batch.user == user else Can.SUPERVISE)
    undo_batch(user, batch)
