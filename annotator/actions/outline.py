"""Changes to a codebook's issues."""

from collections.abc import Sequence

from django.db import transaction

from annotator import limits
from annotator.actions.audit import record
from annotator.actions.codebooks import lock, outline_changed
from annotator.errors import InputError
from annotator.formats.outlines import OutlineRow
from annotator.models import Codebook, Issue, Judgement, User

_FIELDS = ("code", "name", "definition", "parent_id")


@transaction.atomic
def merge_outline(user: User | None, codebook: Codebook, rows: Sequence[OutlineRow]) -> int:
    """Add the rows' issues, or update those with the same code. Returns how many changed."""
    lock(codebook)
    issues = {issue.code.casefold(): issue for issue in codebook.issues.all()}
    before = {issue.pk: _values(issue) for issue in issues.values()}
    if len(issues.keys() | {row.code.casefold() for row in rows}) > limits.OUTLINE_ISSUES:
        raise InputError(f"An outline can have at most {limits.OUTLINE_ISSUES:,} issues.")
    position = max((issue.position for issue in issues.values()), default=0)
    given: dict[str, OutlineRow] = {}
    for row in rows:
        _check(row)
        key = row.code.casefold()
        if given.setdefault(key, row) != row:
            raise InputError(f"Two issues have the code “{row.code}”.")
        if key not in issues:
            position += 1
            issues[key] = codebook.issues.create(code=row.code, position=position)
        issues[key].name = row.name
        if row.definition is not None:
            issues[key].definition = row.definition
    for key, row in given.items():
        if row.parent is not None:
            issues[key].parent_id = _find_parent(row, issues)
    _check_tree(list(issues.values()))
    changed = [issue for issue in issues.values() if before.get(issue.pk) != _values(issue)]
    if changed:
        Issue.objects.bulk_update(changed, ["name", "definition", "parent"], batch_size=100)
        record("outline.edit", user, codebook.docket_id, issues=[_values(i) for i in changed])
        outline_changed(codebook)
    return len(changed)


@transaction.atomic
def delete_issue(user: User, issue: Issue) -> None:
    codebook = issue.codebook
    lock(codebook)
    if issue.children.exists():
        raise InputError(f"Move or delete the issues under “{issue.name}” first.")
    judged = Judgement.objects.filter(codebook=codebook).values_list("issues", flat=True)
    if any(issue.pk in (issues or ()) for issues in judged.iterator()):
        raise InputError(f"Sentences have been coded “{issue.name}”, so it cannot be deleted.")
    record("outline.delete", user, codebook.docket_id, issue=_values(issue))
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


def _find_parent(row: OutlineRow, issues: dict[str, Issue]) -> int | None:
    if not row.parent:
        return None
    key = row.parent.casefold()
    named = [issue for issue in issues.values() if issue.name.casefold() == key]
    if parent := issues.get(key) or (named[0] if len(named) == 1 else None):
        return parent.pk
    raise InputError(f"The parent “{row.parent[:40]}” of “{row.code}” is not in the outline.")


def _check_tree(issues: list[Issue]) -> None:
    parents = {issue.pk: issue.parent_id for issue in issues}
    for issue in issues:
        chain = [issue.pk]
        while (parent := parents[chain[-1]]) is not None and len(chain) <= limits.OUTLINE_DEPTH:
            if parent in chain:
                raise InputError(f"The parents of “{issue.code}” go round in a circle.")
            chain.append(parent)
        if len(chain) > limits.OUTLINE_DEPTH:
            raise InputError(f"“{issue.code}” is more than {limits.OUTLINE_DEPTH} levels deep.")
