"""A comment's argument, as pages, the API and exports show it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Q, QuerySet

from analysis.arguments.agreement import Annotated, Row, tree_agreement
from analysis.arguments.clauses import clauses
from analysis.arguments.types import Role, Unit
from analysis.opinions.types import Stance
from annotator.models import Codebook, Comment, Docket, Tree, TreeVersion, User
from annotator.models.text import digest_of
from annotator.models.trees import UNIT, checksum, unpack
from annotator.selectors.coding import Coding, Result, Source
from annotator.selectors.outline import codebook_of, outline_of
from annotator.selectors.passages import IDS_PER_QUERY
from annotator.selectors.stances import Position, Stances, unlearned, whole


class Part(NamedTuple):
    """A unit in one comment. `at` is its place in the tree, and offsets are in the body."""

    at: int
    unit: Unit
    wording: int
    start: int
    end: int
    text: str
    position: Position | None
    subtopics: Result
    # Whether a person gave it its place.
    touched: bool

    @property
    def source(self) -> Source:
        return Source.CODED if self.touched else Source.PREDICTED


class Progress(NamedTuple):
    texts: int
    analysed: int
    framed: int


def trees_of(docket: Docket) -> QuerySet[Tree]:
    return docket.tree_set.filter(copies__gt=0)


def tree_of(comment: Comment) -> Tree | None:
    trees = Tree.objects.select_related("version__user")
    return trees.filter(docket=comment.docket_id, digest=digest_of(comment.letter)).first()


def progress_of(docket: Docket) -> Progress:
    counts = trees_of(docket).aggregate(
        texts=Count("rank"),
        analysed=Count("rank", filter=Q(basis=docket.analysis_basis)),
        done=Count("rank", filter=Q(framed=True)),
    )
    return Progress(*counts.values())


def second_reading(tree: Tree, user: User) -> TreeVersion | None:
    return tree.versions.filter(second=True, user=user).order_by("pk").last()


def may_read_afresh(tree: Tree, user: User) -> bool:
    return bool(tree.version_id) and not tree.versions.filter(second=False, user=user).exists()


class Labels:
    """The stances and subtopics of a docket's wordings, or of some."""

    def __init__(
        self, docket: Docket, wordings: Collection[int] | None = None, viewer: User | None = None
    ) -> None:
        wordings = wordings if wordings is None or len(wordings) < IDS_PER_QUERY else None
        codebook = codebook_of(docket, Codebook.Kind.SUBTOPICS)
        self.stances = Stances(docket, wordings, viewer)
        self.subtopics, self.outline = Coding(codebook, wordings, viewer), outline_of(codebook)


@dataclass
class Argument:
    """The tree in force or, for a `fresh` reader, one that owes nothing to a colleague."""

    comment: Comment
    tree: Tree
    labels: Labels
    fresh: User | None = None

    @cached_property
    def version(self) -> TreeVersion | None:
        return second_reading(self.tree, self.fresh) if self.fresh else self.tree.version

    @cached_property
    def packed(self) -> bytes:
        if self.fresh:
            return bytes(self.version.units if self.version else self.tree.draft)
        return bytes(self.tree.units)

    @cached_property
    def units(self) -> list[Unit]:
        return unpack(self.packed)

    @cached_property
    def priors(self) -> list[list[float]]:
        return list(np.frombuffer(self.packed, UNIT)["prior"].tolist())

    @property
    def checksum(self) -> int:
        return checksum(self.units)

    @cached_property
    def parts(self) -> list[Part]:
        text, sentences = self.comment.body.text, self.comment.body_sentences.tolist()
        touched, row = set(self.version.touched if self.version else ()), self.comment.row
        divided = {unit.sentence for unit in self.units if unit.clause}
        parts = []
        for at, unit in enumerate(self.units):
            start, end, wording, *_ = sentences[unit.sentence]
            if unit.sentence in divided:
                spans = clauses(text[start:end])
                start, end = (start + n for n in spans[min(unit.clause, len(spans) - 1)])
            position = self._position(at, wording) if unit.role == Role.ROOT else None
            subtopics = self.labels.subtopics.result(wording, row)
            shown = (text[start:end], position, subtopics, at in touched)
            parts.append(Part(at, unit, wording, start, end, *shown))
        return parts

    @property
    def position(self) -> Position:
        return whole([part.position for part in self.parts if part.position])

    def _position(self, at: int, wording: int) -> Position:
        if not self.fresh:
            return self.labels.stances.of_claim(wording, self.comment.row, self.priors[at])
        guess = unlearned(self.priors[at])
        said = Stance(self.version.stances.get(str(at), guess.stance)) if self.version else None
        return Position(said, Source.CODED) if said and said != guess.stance else guess


def argument_of(comment: Comment, viewer: User, fresh: bool = False) -> Argument | None:
    """None until the comment's text has been analysed."""
    tree = tree_of(comment)
    if tree is None or not len(tree.units):
        return None
    labels = Labels(comment.docket, set(comment.letter), viewer)
    return Argument(
        comment, tree, labels, viewer if fresh and may_read_afresh(tree, viewer) else None
    )


def awaiting_second_reading(docket: Docket) -> QuerySet[Tree]:
    checked = trees_of(docket).filter(version__isnull=False)
    unpaired = checked.exclude(versions__second=True).select_related("comment")
    return unpaired.only("comment__public_id").order_by("rank")


def agreement_on_trees(docket: Docket) -> tuple[int, Sequence[Row]]:
    """How many texts two people have read apart, and the paper's figures for those."""
    versions = TreeVersion.objects.filter(tree__docket=docket, tree__copies__gt=0).order_by("pk")
    twice = versions.filter(second=True).values("tree")
    firsts: dict[int, Annotated] = {}
    seconds: dict[int, dict[int, Annotated]] = {}
    for version in versions.filter(tree__in=twice):
        stances = {int(at): stance for at, stance in version.stances.items()}
        annotated = Annotated(unpack(version.units), stances)
        if version.second:
            seconds.setdefault(version.tree_id, {})[version.user_id] = annotated
        # Whatever a second reader does to the tree in force afterwards is not independent.
        elif version.user_id not in seconds.get(version.tree_id, ()):
            firsts[version.tree_id] = annotated
    pairs = [(firsts[pk], each) for pk, readers in seconds.items() for each in readers.values()]
    return len(seconds), tree_agreement(pairs)
