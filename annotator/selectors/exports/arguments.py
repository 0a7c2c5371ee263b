"""The exports of what commenters argue."""

from annotator.formats.sheets import Rows
from annotator.selectors.exports.disclosure import Disclosure
from annotator.selectors.opinion_sums import By, sum_rows
from annotator.selectors.trees import Argument, Labels, trees_of

TREES_PER_READ = 200


def argument_rows(shown: Disclosure) -> Rows:
    """Each distinct text once, under the ID of its first comment."""
    yield (
        *("comment_id", "submissions", "unit", "text", "role", "parent", "link", "tree_source"),
        *("stance", "stance_source", *shown.inside("confidence"), "subtopics", "subtopics_source"),
    )
    docket = shown.docket
    labels, trees = (
        Labels(docket, viewer=shown.viewer),
        trees_of(docket).select_related("comment__body", "version"),
    )
    for row in range(0, docket.tree_set.count(), TREES_PER_READ):
        ids = (docket.id_of(row), docket.id_of(row + TREES_PER_READ - 1))
        for tree in trees.filter(pk__range=ids).order_by("pk"):
            if not tree.describes(tree.comment):
                continue
            for part in Argument(tree.comment, tree, labels).parts:
                unit, subtopics = part.unit, part.subtopics
                text = shown.text_of(tree.comment.row, part.text)
                stance, source, confidence = part.position[:3] if part.position else [None] * 3
                yield (
                    *(tree.comment.public_id, tree.copies, part.at + 1, text, unit.role),
                    *(None if unit.parent is None else unit.parent + 1, unit.link, part.source),
                    *(stance, source, *shown.inside(confidence)),
                    *(";".join(labels.outline.codes(subtopics.issues)), subtopics.source),
                )


def opinion_rows(shown: Disclosure) -> Rows:
    yield ("by", "code", "name", "stance", "sentences", "distinct_texts", "submissions")
    for by in By:
        for row in sum_rows(shown.docket, by):
            for cell in row.cells:
                yield (by.name.lower(), row.code, row.name, *cell[:4])


def request_rows(shown: Disclosure) -> Rows:
    yield ("who", "asks", "negated", "action", "distinct_texts", "submissions")
    for group in shown.docket.requestgroups.defer("wordings").iterator():
        who, asks, action = (
            shown.phrases(group, each)
            for each in (group.speakers, group.addressees, [group.action])
        )
        yield (who, asks, group.negated, action, group.texts, group.submissions)


def frame_rows(shown: Disclosure) -> Rows:
    yield ("frame", "verbs", "distinct_texts", "submissions", "role", "fillers")
    for frame in shown.docket.mergedframes.defer("wordings"):
        counts = (frame.name, shown.phrases(frame, frame.verbs), frame.texts, frame.submissions)
        for role, fillers in frame.roles or [("", [])]:
            yield (*counts, role, shown.phrases(frame, fillers))
