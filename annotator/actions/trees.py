"""Asking for analysis, and people's corrections to it."""

import numpy as np
from django.db import transaction

from analysis.arguments.editing import edited
from analysis.arguments.types import Link, Role
from analysis.opinions.types import Stance
from annotator.actions.audit import record
from annotator.actions.codebooks import lock
from annotator.actions.jobs import enqueue
from annotator.actions.labels import correct
from annotator.errors import ConflictError, InputError
from annotator.models import Codebook, Comment, Docket, Job, Tree, TreeVersion, User
from annotator.models.trees import pack
from annotator.selectors.outline import codebook_of
from annotator.selectors.trees import Argument, argument_of, tree_of

# Changes to one tree come in runs, which teach the other trees together.
EDITING_SECONDS = 30


def hurry_analysis(comment: Comment) -> bool:
    """Move a comment that someone has opened to the front. True if there is work to wait for."""
    if not comment.letter:
        return False
    docket, tree = comment.docket, tree_of(comment)
    if tree and tree.basis == docket.analysis_basis and (tree.framed or docket.parser_problem):
        return False
    unfinished = [Job.State.PENDING, Job.State.RUNNING]
    kind, subject = (Job.Kind.TREE, tree.pk) if tree else (Job.Kind.TEXTS, docket.pk)
    if not docket.jobs.filter(kind=kind, subject=subject, state__in=unfinished).exists():
        enqueue(kind, docket.pk, subject)
    return True


@transaction.atomic
def choose_stance_method(user: User, docket: Docket, method: str) -> None:
    if method == Docket.StanceMethod.PAPER and docket.parser_problem:
        raise InputError("The paper’s rules need frames. Have an admin run `docketsift models`.")
    if method != docket.stance_method:
        docket.stance_method = method
        docket.save(update_fields=["stance_method"])
        record("analysis.configure", user, docket.pk, method=method)
        enqueue(Job.Kind.TEXTS, docket.pk, docket.pk)


def _locked(user: User, comment: Comment, seen: int, fresh: bool) -> Argument:
    lock(codebook_of(comment.docket, Codebook.Kind.STANCE))
    argument = argument_of(comment, user, fresh)
    if argument is None:
        raise InputError("This comment has not been analysed yet.")
    if argument.checksum != seen:
        raise ConflictError("The tree has changed since the page was loaded. Here it is now.")
    return argument


@transaction.atomic
def confirm_tree(user: User, comment: Comment, seen: int, fresh: bool = False) -> None:
    """Keep the tree as it is, whatever a later analysis finds."""
    argument = _locked(user, comment, seen, fresh)
    _save(user, argument, argument.packed, _stances(argument), [])


@transaction.atomic
def change_unit(
    user: User,
    comment: Comment,
    unit: int,
    role: str,
    seen: int,
    parent: int | None = None,
    link: str = "",
    stance: str = "",
    fresh: bool = False,
) -> None:
    argument = _locked(user, comment, seen, fresh)
    if not all(0 <= at < len(argument.units) for at in (unit, parent or 0)):
        raise InputError("The tree has no such unit.")
    try:
        units = edited(argument.units, unit, Role(role), parent, Link(link) if link else None)
    except ValueError as error:
        raise InputError(str(error)) from error
    roots = [at for at, each in enumerate(units) if each.role == Role.ROOT]
    stances = {at: each for at, each in _stances(argument).items() if at in roots}
    if stance and unit in roots:
        stances[unit] = stance
        if not argument.fresh:
            _code_stance(user, argument, unit, Stance(stance))
    priors = np.array(argument.priors)[roots]
    _save(user, argument, pack(units, comment.letter, priors), stances, [unit])


def _stances(argument: Argument) -> dict[int, str]:
    return {part.at: part.position.stance for part in argument.parts if part.position}


def _code_stance(user: User, argument: Argument, unit: int, stance: Stance) -> None:
    comment, wording = argument.comment, argument.parts[unit].wording
    now = argument.labels.stances.of_claim(wording, comment.row, argument.priors[unit])
    if now.judgement is None or now.stance != stance:
        codebook = codebook_of(comment.docket, Codebook.Kind.STANCE)
        codes = [] if stance == Stance.UNCLEAR else [stance]
        correct(user, codebook, comment, wording, codes, seen=now.judgement)


def _save(
    user: User, argument: Argument, packed: bytes, stances: dict[int, str], touched: list[int]
) -> None:
    tree, second = argument.tree, bool(argument.fresh)
    version = TreeVersion.objects.create(
        tree=tree,
        user=user,
        units=packed,
        stances=stances,
        touched=sorted({*touched, *(argument.version.touched if argument.version else ())}),
        second=second,
    )
    action = "tree.second" if second else "tree.change" if touched else "tree.confirm"
    record(action, user, tree.docket_id, comment=argument.comment.public_id)
    if not second:
        # A new root needs a stance from the model, which only a worker has.
        Tree.objects.filter(pk=tree.pk).update(version=version, units=packed, basis="")
        enqueue(Job.Kind.TREE, tree.docket_id, tree.pk)
        enqueue(Job.Kind.TEACH, tree.docket_id, tree.pk, EDITING_SECONDS)
