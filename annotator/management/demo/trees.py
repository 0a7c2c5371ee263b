"""The demo's checked argument trees, and the second readings of them."""

from collections.abc import Sequence

from django.db import transaction

from analysis.arguments.types import Role
from annotator.actions.jobs import enqueue
from annotator.actions.trees import change_unit
from annotator.jobs.runner import run_here
from annotator.management.demo.script import Script
from annotator.models import Comment, Job, User
from annotator.selectors.trees import argument_of, tree_of


def check_trees(script: Script, analysts: Sequence[User]) -> None:
    """Only these comments are analysed now. The workers do the rest."""
    docket = script.docket
    run_here(enqueue(Job.Kind.TEXTS, docket.pk, docket.pk))
    for number, readings in script.reading["trees"].items():
        comment = script.comments[number]
        if (tree := tree_of(comment)) and not tree.version_id:
            run_here(enqueue(Job.Kind.TREE, docket.pk, tree.pk))
            with transaction.atomic():
                for at, (opening, stance) in enumerate(readings):
                    _read(analysts[at], comment, opening, stance, fresh=at > 0)


def _read(user: User, comment: Comment, opening: str, stance: str, fresh: bool) -> None:
    """Make one sentence the main claim, and hang the draft's other claims from it."""

    def change(unit: int, role: Role, parent: int | None = None, stance: str = "") -> None:
        now = argument_of(comment, user, fresh)
        assert now
        change_unit(user, comment, unit, role, now.checksum, parent, stance=stance, fresh=fresh)

    if draft := argument_of(comment, user, fresh):
        start = comment.body.text.index(opening)
        claim = next(part.at for part in draft.parts if start < part.end)
        change(claim, Role.ROOT, stance=stance)
        for at, unit in enumerate(draft.units):
            if unit.role == Role.ROOT and at != claim:
                change(at, Role.SUBROOT, claim)
