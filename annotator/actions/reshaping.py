"""Merging, splitting and retiring issues. No judgement changes: labels are derived again.

With `preview`, each checks the change and returns its impact, but makes none."""

from collections.abc import Sequence

from django.db import transaction

from annotator import limits
from annotator.actions.audit import record
from annotator.actions.codebooks import labels_changed, lock, outline_changed
from annotator.actions.labels import rebuild_labels
from annotator.actions.outline import check_tree, current, merge_outline, plan_outline
from annotator.errors import ConflictError, InputError
from annotator.formats.outlines import OutlineRow
from annotator.models import Assignment, Codebook, Group, Issue, User
from annotator.selectors.outline import Redirects, outline_of, redirects, used_codes
from annotator.selectors.review import Impact, impact_of, wordings_judged


@transaction.atomic
def merge_issues(user: User, issue: Issue, into: Issue, *, preview: bool = False) -> Impact:
    """`issue` leaves the outline; its labels and the issues under it go to `into`."""
    issue, into = current(issue), current(into)
    if issue == into or issue.codebook_id != into.codebook_id:
        raise InputError("Choose another issue of this outline to merge it into.")
    return _depart(user, issue, into, preview)


@transaction.atomic
def retire_issue(user: User, issue: Issue, *, preview: bool = False) -> Impact:
    """Its answers go to review, and the issues under it move up a level."""
    return _depart(user, current(issue), None, preview)


def _depart(user: User, issue: Issue, into: Issue | None, preview: bool) -> Impact:
    codebook, impact = issue.codebook, impact_of(issue)
    outline = outline_of(codebook)
    if len(outline) == 1:
        raise InputError("This is the only issue. Add another before you retire it.")
    moving = []
    for node in outline:
        other = node.issue
        if other == into and issue in node.ancestors:
            other.parent_id, other.position = issue.parent_id, issue.position
            moving.append(other)
        elif other.parent_id == issue.pk:
            other.parent_id = into.pk if into else issue.parent_id
            moving.append(other)
    check_tree([node.issue for node in outline if node.issue != issue])
    if preview:
        return impact
    before = redirects(codebook)
    Issue.objects.bulk_update(moving, ["parent", "position"], batch_size=100)
    issue.merged_into, issue.retired = into, into is None
    issue.save()
    assignments = Assignment.objects.filter(issue=issue)
    if into and not Assignment.objects.filter(issue=into).exists():
        assignments.update(issue=into)
    assignments.delete()
    Group.objects.filter(issue=issue).update(issue=into)
    action, detail = ("outline.merge", {"into": into.code}) if into else ("outline.retire", {})
    record(action, user, codebook.docket_id, issue=issue.code, labelled=impact.labelled, **detail)
    _relabel(codebook, before)
    return impact


@transaction.atomic
def split_issue(
    user: User, issue: Issue, parts: Sequence[OutlineRow], *, preview: bool = False
) -> Impact:
    """Add the parts, and send the issue's answers to review. They stand until recoded."""
    issue = current(issue)
    codebook, impact = issue.codebook, impact_of(issue)
    if not parts:
        raise InputError("Name at least one new issue.")
    used = used_codes(codebook)
    if taken := [part.code for part in parts if part.code.casefold() in used]:
        raise InputError(f"The code “{taken[0]}” is taken. Each part needs a new one.")
    if preview:
        plan_outline(codebook, parts)
        return impact
    merge_outline(user, codebook, parts)
    absorbed = [pk for pk, now in redirects(codebook).items() if now == issue.pk]
    Issue.ever.filter(pk__in=[issue.pk, *absorbed]).update(split_revision=codebook.outline_revision)
    detail = {"parts": [part.code for part in parts], "labelled": impact.labelled}
    record("outline.split", user, codebook.docket_id, issue=issue.code, **detail)
    return impact


@transaction.atomic
def restore_issue(user: User, issue: Issue) -> None:
    """Undo a merge or a retirement. Answers that nobody has recoded mean the issue again."""
    codebook = issue.codebook
    lock(codebook)
    before, outline = redirects(codebook), outline_of(codebook)
    if issue.pk not in before:
        raise ConflictError(f"“{issue.name}” is already in the outline.")
    if len(outline) >= limits.OUTLINE_ISSUES:
        raise InputError(f"An outline can have at most {limits.OUTLINE_ISSUES:,} issues.")
    above = outline.nodes.get(issue.parent_id or 0)
    parent = above.issue if above and above.depth + 1 < limits.OUTLINE_DEPTH else None
    Issue.ever.filter(pk=issue.pk).update(merged_into=None, retired=False, parent=parent)
    record("outline.restore", user, codebook.docket_id, issue=issue.code)
    _relabel(codebook, before)


def _relabel(codebook: Codebook, before: Redirects) -> None:
    after = redirects(codebook)
    changed = wordings_judged(codebook, lambda pk, _: before.get(pk, pk) != after.get(pk, pk))
    rebuild_labels(codebook, changed)
    labels_changed(codebook)
    outline_changed(codebook)
