"""A codebook's issues as a tree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from annotator.errors import InputError
from annotator.formats.outlines import OutlineRow
from annotator.models import Codebook, Docket, Issue
from annotator.models.prepared import prepared

Redirects = dict[int, int | None]


@prepared
def _codebook(docket: int, kind: str) -> QuerySet[Codebook]:
    return Codebook.objects.filter(docket=docket, kind=kind)


def codebook_of(docket: Docket, kind: str = Codebook.Kind.ISSUES) -> Codebook:
    [codebook] = _codebook(docket.pk, str(kind))
    codebook.docket = docket
    return codebook


@dataclass(frozen=True)
class Node:
    issue: Issue
    ancestors: tuple[Issue, ...]

    @property
    def depth(self) -> int:
        return len(self.ancestors)

    @property
    def path(self) -> str:
        return " › ".join(issue.name for issue in self.ancestors)

    @property
    def summary(self) -> dict[str, str]:
        return {
            "code": self.issue.code,
            "name": self.issue.name,
            "definition": self.issue.definition,
            "parent": self.ancestors[-1].code if self.ancestors else "",
            "path": self.path,
        }

    @cached_property
    def lineage(self) -> set[int]:
        return {issue.pk for issue in (*self.ancestors, self.issue)}


class Outline:
    """Iterates in reading order: each issue, then those under it."""

    def __init__(self, issues: Iterable[Issue]) -> None:
        self.children: dict[int | None, list[Issue]] = defaultdict(list)
        for issue in issues:
            self.children[issue.parent_id].append(issue)
        self.nodes = {node.issue.pk: node for node in self._walk(None, ())}

    def _walk(self, parent: int | None, ancestors: tuple[Issue, ...]) -> Iterator[Node]:
        for issue in self.children[parent]:
            yield Node(issue, ancestors)
            yield from self._walk(issue.pk, (*ancestors, issue))

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes.values())

    def __len__(self) -> int:
        return len(self.nodes)

    def with_ancestors(self, ids: Iterable[int]) -> set[int]:
        return {above for pk in ids if pk in self.nodes for above in self.nodes[pk].lineage}

    def branch(self, issue: int) -> set[int]:
        return {node.issue.pk for node in self if issue in node.lineage}

    def issues(self, ids: Iterable[int]) -> list[Issue]:
        return [self.nodes[pk].issue for pk in ids if pk in self.nodes]

    def codes(self, ids: Iterable[int]) -> list[str]:
        return [issue.code for issue in self.issues(ids)]


def outline_of(codebook: Codebook) -> Outline:
    return Outline(codebook.issues.order_by("position", "pk"))


def outline_rows(codebook: Codebook) -> list[OutlineRow]:
    summaries = (node.summary for node in outline_of(codebook))
    return [OutlineRow(*(summary[name] for name in OutlineRow._fields)) for summary in summaries]


@prepared
def _ever(codebook: int) -> QuerySet[Issue, tuple[int, str, int | None, bool]]:
    return Issue.ever.filter(codebook=codebook).values_list("pk", "code", "merged_into", "retired")


class Register:
    """Every code that a codebook has had, and what its issue means now."""

    def __init__(self, codebook: Codebook) -> None:
        rows = _ever(codebook.pk)
        self.codes = {pk: code for pk, code, _, _ in rows}
        steps = {pk: into for pk, _, into, retired in rows if into or retired}
        self.redirects: Redirects = {}
        for pk, into in steps.items():
            now = into
            while now in steps:
                now = steps[now]
            self.redirects[pk] = now

    @property
    def current(self) -> dict[int, str]:
        return {pk: code for pk, code in self.codes.items() if pk not in self.redirects}

    def ids(self, codes: Sequence[str]) -> list[int]:
        """Departed codes too: an answer may have waited in a browser while the outline changed."""
        return _ids(self.codes, codes)


def redirects(codebook: Codebook) -> Redirects:
    """For each merged issue, the id that it now means; for each retired one, None."""
    return Register(codebook).redirects


def redirected(issues: Iterable[int], moved: Redirects) -> list[int]:
    """What a judgement's issues mean now. Empty is "no issue" only if `issues` was empty."""
    return sorted({now for pk in issues if (now := moved.get(pk, pk))})


def issue_codes(codebook: Codebook) -> dict[int, str]:
    return Register(codebook).current


def used_codes(codebook: Codebook) -> set[str]:
    """Case-folded, with those of merged and retired issues, which are never given out again."""
    return {code.casefold() for code in Register(codebook).codes.values()}


def issue_ids(codebook: Codebook, codes: list[str]) -> list[int]:
    return _ids(issue_codes(codebook), codes)


def _ids(known: dict[int, str], codes: Sequence[str]) -> list[int]:
    ids = {code: pk for pk, code in known.items() if code in codes}
    if unknown := [code for code in codes if code not in ids]:
        raise InputError(f"The outline has no issue with the code “{unknown[0]}”.")
    return sorted(ids.values())


def departed_issues(codebook: Codebook) -> list[Issue]:
    gone = Issue.ever.filter(codebook=codebook).exclude(merged_into=None, retired=False)
    return list(gone.select_related("merged_into").order_by("position", "pk"))
