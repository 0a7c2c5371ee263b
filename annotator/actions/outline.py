"""Changes to a codebook's issues."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from django.db import transaction

from annotator import limits
from annotator.actions.audit import record
from annotator.actions.codebooks import lock, outline_changed
from annotator.errors import ConflictError, InputError
from annotator.formats.outlines import OutlineRow
from annotator.models import Codebook, Issue, User
from annotator.selectors.outline import outline_of
from annotator.selectors.review import wordings_judged

Key = TypeVar("Key")

_FIELDS = ("code", "name", "definition", "parent_id")


def plan_outline(codebook: Codebook, rows: Sequence[OutlineRow]) -> dict[str, OutlineRow]:
    """Check the rows against the outline. Returns each once, by its key, with its parent's key."""
    issues = list(Issue.ever.filter(codebook=codebook))
    keys: dict[int | None, str] = {issue.pk: issue.code.casefold() for issue in issues}
    departed = {keys[issue.pk]: issue for issue in issues if issue.merged_into_id or issue.retired}
    whole = {
        keys[i.pk]: OutlineRow(i.code, i.name, keys.get(i.parent_id, ""))
        for i in issues
        if keys[i.pk] not in departed
    }
    given: dict[str, OutlineRow] = {}
    for row in rows:
        _check(row)
        key = row.code.casefold()
        if given.setdefault(key, row) != row:
            raise InputError(f"Two issues have the code “{row.code}”.")
        if key in departed:
            raise InputError(
                f"The code “{row.code}” belongs to “{departed[key].name}”, which was merged or "
                "retired. Restore that issue, or use another code."
            )
        whole[key] = row._replace(parent=whole[key].parent if key in whole else "")
    if len(whole) > limits.OUTLINE_ISSUES:
        raise InputError(f"An outline can have at most {limits.OUTLINE_ISSUES:,} issues.")
    for key, row in given.items():
        if row.parent is not None:
            whole[key] = row._replace(parent=_find_parent(row, whole))
    _check_parents({key: (row.code, row.parent or None) for key, row in whole.items()})
    return {key: whole[key] for key in given}


@transaction.atomic
def merge_outline(user: User | None, codebook: Codebook, rows: Sequence[OutlineRow]) -> int:
    """Add the rows' issues, or update those with the same code. Returns how many changed."""
    lock(codebook)
    planned = plan_outline(codebook, rows)
    issues = {issue.code.casefold(): issue for issue in codebook.issues.all()}
    before = {issue.pk: _values(issue) for issue in issues.values()}
    last = max((issue.position for issue in issues.values()), default=0)
    new = [row.code for key, row in planned.items() if key not in issues]
    created = Issue.objects.bulk_create(
        Issue(codebook=codebook, code=code, position=at) for at, code in enumerate(new, last + 1)
    )
    issues |= {issue.code.casefold(): issue for issue in created}
    for key, row in planned.items():
        issues[key].name = row.name
        issues[key].parent_id = issues[row.parent].pk if row.parent else None
        if row.definition is not None:
            issues[key].definition = row.definition
    changed = [issue for issue in issues.values() if before.get(issue.pk) != _values(issue)]
    if changed:
        Issue.objects.bulk_update(changed, ["name", "definition", "parent"], batch_size=100)
        record("outline.edit", user, codebook.docket_id, issues=[_values(i) for i in changed])
        outline_changed(codebook)
    return len(changed)


def current(issue: Issue) -> Issue:
    """Take the codebook's lock, and read the issue afresh."""
    codebook = issue.codebook
    lock(codebook)
    if found := codebook.issues.filter(pk=issue.pk).first():
        return found
    raise ConflictError(f"“{issue.name}” has left the outline since the page was loaded.")


@transaction.atomic
def reorder_issue(user: User, issue: Issue, step: int) -> None:
    """Move an issue earlier (negative) or later among those with the same parent."""
    issue = current(issue)
    siblings = outline_of(issue.codebook).children[issue.parent_id]
    was = siblings.index(issue)
    at = min(max(was + step, 0), len(siblings) - 1)
    if at != was:
        siblings.insert(at, siblings.pop(was))
        for position, sibling in enumerate(siblings, 1):
            sibling.position = position
        Issue.objects.bulk_update(siblings, ["position"], batch_size=100)
        record("outline.reorder", user, issue.codebook.docket_id, issue=issue.code, place=at + 1)
        outline_changed(issue.codebook)


@transaction.atomic
def delete_issue(user: User, issue: Issue) -> None:
    issue = current(issue)
    codebook = issue.codebook
    if issue.children.exists():
        raise InputError(f"Move or delete the issues under “{issue.name}” first.")
    if wordings_judged(codebook, lambda pk, _: pk == issue.pk):
        raise InputError(f"Sentences have been coded “{issue.name}”, so it can only be retired.")
    if Issue.ever.filter(merged_into=issue).exists():
        raise InputError(f"An issue was merged into “{issue.name}”, so it can only be retired.")
    record("outline.delete", user, codebook.docket_id, issue=_values(issue))
    Issue.ever.filter(parent=issue).update(parent=issue.parent_id)
    issue.delete()
    outline_changed(codebook)


def _values(issue: Issue) -> dict[str, object]:
    return {name: getattr(issue, name) for name in _FIELDS}


def _check(row: OutlineRow) -> None:
    if not row.code or not row.name:
        raise InputError(f"The issue “{(row.code or row.name)[:40]}” needs a code and a name.")
    if ";" in row.code:
        raise InputError(f"The code “{row.code[:40]}” has a semicolon, which separates codes.")
    for what, value, limit in (
        ("code", row.code, limits.ISSUE_CODE_CHARACTERS),
        ("name", row.name, limits.ISSUE_NAME_CHARACTERS),
        ("definition", row.definition or "", limits.ISSUE_DEFINITION_CHARACTERS),
    ):
        if len(value) > limit:
            raise InputError(f"The {what} of “{row.code[:40]}” is over {limit:,} characters long.")


def _find_parent(row: OutlineRow, whole: dict[str, OutlineRow]) -> str:
    parent = (row.parent or "").casefold()
    if not parent or parent in whole:
        return parent
    named = [key for key, other in whole.items() if other.name.casefold() == parent]
    if len(named) == 1:
        return named[0]
    raise InputError(
        f"The parent “{(row.parent or '')[:40]}” of “{row.code}” is not in the outline."
    )


def check_tree(issues: Sequence[Issue]) -> None:
    _check_parents({issue.pk: (issue.code, issue.parent_id) for issue in issues})


def _check_parents(tree: Mapping[Key, tuple[str, Key | None]]) -> None:
    """`tree` gives each issue's code and parent."""
    for key, (code, _) in tree.items():
        chain = [key]
        while (parent := tree[chain[-1]][1]) is not None and len(chain) <= limits.OUTLINE_DEPTH:
            if parent in chain:
                raise InputError(f"The parents of “{code}” go round in a circle.")
            chain.append(parent)
        if len(chain) > limits.OUTLINE_DEPTH:
            raise InputError(f"“{code}” would be more than {limits.OUTLINE_DEPTH} levels deep.")
