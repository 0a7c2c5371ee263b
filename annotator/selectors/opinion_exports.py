"""The exports of what commenters argue."""

from collections.abc import Iterator, Sequence

from annotator.models import Docket
from annotator.selectors.opinion_sums import By, sum_rows
from annotator.selectors.trees import Argument, Labels, trees_of

Rows = Iterator[Sequence[object]]

TREES_PER_READ = 200


def argument_rows(docket: Docket) -> Rows:
    """Each distinct text once, under the ID of its first comment."""
    yield (
        *("comment_id", "submissions", "unit", "text", "role", "parent", "link", "tree_source"),
        *("stance", "stance_source", "confidence", "subtopics", "subtopics_source"),
    )
    labels, trees = Labels(docket), trees_of(docket).select_related("comment__body", "version")
    for row in range(0, docket.tree_set.count(), TREES_PER_READ):
        ids = (docket.id_of(row), docket.id_of(row + TREES_PER_READ - 1))
        for tree in trees.filter(pk__range=ids).order_by("pk"):
            if not tree.describes(tree.comment):
                continue
            for part in Argument(tree.comment, tree, labels).parts:
                unit, subtopics = part.unit, part.subtopics
                yield (
                    *(tree.comment.public_id, tree.copies, part.at + 1, part.text, unit.role),
                    *(None if unit.parent is None else unit.parent + 1, unit.link, part.source),
                    *(part.position[:3] if part.position else [None] * 3),
                    *(";".join(labels.outline.codes(subtopics.issues)), subtopics.source),
                )


def opinion_rows(docket: Docket) -> Rows:
    yield ("by", "code", "name", "stance", "sentences", "distinct_texts", "submissions")
    for by in By:
        for row in sum_rows(docket, by):
            for cell in row.cells:
                yield (by.name.lower(), row.code, row.name, *cell[:4])


def request_rows(docket: Docket) -> Rows:
    yield ("who", "asks", "negated", "action", "distinct_texts", "submissions")
    for group in docket.requestgroups.defer("wordings").iterator():
        parties = ("; ".join(group.speakers), "; ".join(group.addressees))
        yield (*parties, group.negated, group.action, group.texts, group.submissions)


def frame_rows(docket: Docket) -> Rows:
    yield ("frame", "verbs", "distinct_texts", "submissions", "role", "fillers")
    for frame in docket.mergedframes.defer("wordings"):
        counts = (frame.name, "; ".join(frame.verbs), frame.texts, frame.submissions)
        for role, fillers in frame.roles or [("", [])]:
            yield (*counts, role, "; ".join(fillers))
