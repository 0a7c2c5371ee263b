"""What comments argue: a tree for each distinct text, and people's versions of it."""

import zlib
from collections.abc import Sequence

import numpy as np
from django.db import models
from numpy.typing import NDArray

from analysis.arguments.editing import sides
from analysis.arguments.types import Link, Role, Unit
from analysis.opinions.types import CLAIM_STANCES
from annotator.models.dockets import Numbered
from annotator.models.text import Comment, digest_of

ROLES, LINKS = tuple(Role), (None, *Link)
# A `Unit`, with -1 for no parent, and what follows from it: its wording, the wording of its root
# (-1 for an aside), whether it counts for the other side, and a root's stance before any label.
UNIT = np.dtype(
    [
        ("sentence", "<i4"),
        ("clause", "u1"),
        ("role", "u1"),
        ("parent", "<i4"),
        ("link", "u1"),
        ("score", "<f2"),
        ("wording", "<i4"),
        ("claim", "<i4"),
        ("against", "?"),
        ("prior", "<f2", len(CLAIM_STANCES)),
    ]
)
ROOT = ROLES.index(Role.ROOT)


def pack(tree: Sequence[Unit], letter: Sequence[int], priors: NDArray[np.floating]) -> bytes:
    """`priors` has a row for each root."""
    records = np.zeros(len(tree), UNIT)
    records[list(UNIT.names or ())[:-1]] = [
        (
            *(unit.sentence, unit.clause, ROLES.index(unit.role)),
            *(-1 if unit.parent is None else unit.parent, LINKS.index(unit.link), unit.score),
            *(letter[unit.sentence], -1 if root is None else letter[tree[root].sentence], against),
        )
        for unit, (root, against) in zip(tree, sides(tree), strict=True)
    ]
    records["prior"][records["role"] == ROOT] = priors
    return records.tobytes()


def unpack(packed: bytes | memoryview) -> list[Unit]:
    records = np.frombuffer(packed, UNIT)[list(Unit._fields)].tolist()
    return [
        Unit(sentence, clause, ROLES[role], None if parent < 0 else parent, LINKS[link], score)
        for sentence, clause, role, parent, link, score in records
    ]


def checksum(tree: Sequence[Unit]) -> int:
    """Changes with the tree's shape, so that nobody edits a tree that they were not shown."""
    return zlib.crc32(repr([unit[:5] for unit in tree]).encode())


class Tree(Numbered):
    """The analysis of one distinct text, whatever its greeting and signature."""

    digest = models.CharField(max_length=32)
    # The first comment with this text.
    comment = models.ForeignKey("Comment", models.CASCADE, related_name="+")
    copies = models.PositiveIntegerField()
    # Its place in the order of analysis, and the strand of jobs that it is left to.
    rank = models.PositiveIntegerField()
    strand = models.PositiveSmallIntegerField()
    # The docket's `analysis_basis` when it was last analysed.
    basis = models.CharField(max_length=32, blank=True)
    framed = models.BooleanField(default=False)
    # Packed UNIT records: the model's, and those in force (a person's if `version` is set).
    draft = models.BinaryField()
    units = models.BinaryField()
    version = models.ForeignKey("TreeVersion", models.PROTECT, null=True, related_name="+")
    # The mean of its sentences' vectors, as float16; empty without an encoder.
    vector = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["docket", "strand", "rank", "basis", "framed", "copies"])]
        constraints = [
            models.UniqueConstraint(fields=["docket", "digest"], name="one_tree_per_text")
        ]

    def describes(self, comment: Comment) -> bool:
        """False between an import that changes the comment and the job that follows it."""
        return digest_of(comment.letter) == self.digest


class TreeVersion(models.Model):
    """A tree as one person left it. Append-only."""

    tree = models.ForeignKey(Tree, models.PROTECT, related_name="versions")
    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    units = models.BinaryField()
    # The stance of each root, by its position; and the positions that people have set themselves.
    stances = models.JSONField()
    touched = models.JSONField()
    # Made without seeing a colleague's, to measure agreement. It is never in force.
    second = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)


class Framing(models.Model):
    """A wording's frames and requests, as `analysis.frames.types.Reading` has them."""

    wording = models.OneToOneField("Wording", models.CASCADE, primary_key=True, related_name="+")
    frames = models.JSONField()
    requests = models.JSONField()
    # A float16 vector for each request's action; empty without an encoder.
    vectors = models.BinaryField()


class Merged(models.Model):
    """Sentences from all over a docket that say a like thing. Derived from their framings."""

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="%(class)ss")
    rank = models.PositiveIntegerField()
    texts = models.PositiveIntegerField()
    submissions = models.PositiveIntegerField()
    # The most copied first.
    wordings = models.JSONField()

    class Meta:
        abstract = True
        ordering = ["rank"]


class MergedFrame(Merged):
    name = models.TextField()
    verbs = models.JSONField()
    # Each role, with its commonest fillers: [[role, [text, ...]], ...].
    roles = models.JSONField()


class RequestGroup(Merged):
    action = models.TextField()
    negated = models.BooleanField()
    speakers = models.JSONField()
    addressees = models.JSONField()
