"""Each sentence's issues, and whether they are coded, inherited or predicted."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.models import Codebook, Label, User
from annotator.models.dockets import row_of
from annotator.selectors.blind import hidden_from
from annotator.selectors.concordance import Concordance, concordance_of
from annotator.selectors.outline import Outline, issue_codes
from annotator.selectors.predictions import predictions_of

# Stands for "no issue" where an issue's id is expected.
NO_ISSUE = 0


class Source(StrEnum):
    CODED = "coded"
    INHERITED = "inherited"
    PREDICTED = "predicted"


class Standing(NamedTuple):
    """A judgement in force."""

    judgement: int
    wording: int
    comment: int
    only_here: bool
    issues: tuple[int, ...]


class Result(NamedTuple):
    source: Source | None = None
    issues: tuple[int, ...] = ()
    # Of a prediction: one for each issue, or one for "no issue".
    confidences: tuple[float, ...] = ()
    judgement: int | None = None
    only_here: bool = False

    @property
    def confidence(self) -> float | None:
        return self.confidences[0] if self.confidences else None


class Place(NamedTuple):
    wording: int
    comment: int


@dataclass
class Tally:
    """Sentences, every copy counted."""

    coded: int = 0
    inherited: int = 0
    predicted: int = 0

    @property
    def total(self) -> int:
        return self.coded + self.inherited + self.predicted


def standing_labels(codebook: Codebook, wordings: Collection[int] | None = None) -> list[Standing]:
    labels = Label.objects.filter(codebook=codebook).order_by("judgement_id", "issue_id")
    if wordings is not None:
        labels = labels.filter(wording__in=[codebook.docket.id_of(row) for row in wordings])
    found: dict[int, Standing] = {}
    for judgement, wording, comment, only_here, issue in labels.values_list(
        "judgement_id", "wording_id", "comment_id", "only_here", "issue_id"
    ):
        issues = found[judgement].issues if judgement in found else ()
        issues += (issue,) if issue else ()
        found[judgement] = Standing(judgement, row_of(wording), row_of(comment), only_here, issues)
    return list(found.values())


class Coding:
    """One reading of labels and predictions: for all wordings, or only for those given.

    What a `viewer` has yet to code blind has no label for them, and no prediction to betray it."""

    def __init__(
        self,
        codebook: Codebook,
        wordings: Collection[int] | None = None,
        viewer: User | None = None,
    ) -> None:
        self.docket = codebook.docket
        self.hidden = hidden_from(viewer, codebook) if viewer else set()
        self.predicted = predictions_of(codebook).within(issue_codes(codebook), self.hidden)
        labels = standing_labels(codebook, wordings)
        self.labels = [label for label in labels if label.wording not in self.hidden]
        self.general = {label.wording: label for label in self.labels if not label.only_here}
        self.overrides = {(s.wording, s.comment): s for s in self.labels if s.only_here}

    def result(self, wording: int, comment: int) -> Result:
        if label := self.overrides.get((wording, comment)) or self.general.get(wording):
            source = Source.CODED if label.comment == comment else Source.INHERITED
            return Result(source, label.issues, (), label.judgement, label.only_here)
        if wording < len(self.predicted.answer) and (answer := self.predicted.answer[wording]) >= 0:
            issues = self._answers[answer]
            percents = self.predicted.percent[wording].tolist()[: len(issues) or 1]
            return Result(Source.PREDICTED, issues, tuple(percent / 100 for percent in percents))
        return Result()

    def answers_at(
        self, wordings: NDArray[np.integer], comments: NDArray[np.integer]
    ) -> tuple[list[tuple[int, ...]], NDArray[np.int32]]:
        """`result` for many sentences at once: some answers, and which of them each has."""
        answers = {(): 0, **{issues: at for at, issues in enumerate(self._answers, 1) if issues}}
        listed = [(), *self._answers]
        by_wording = np.zeros(
            max(wordings.max(initial=0) + 1, len(self.predicted.answer)), np.int32
        )
        by_wording[: len(self.predicted.answer)] = self.predicted.answer + 1
        for label in self.labels:
            if answers.setdefault(label.issues, len(listed)) == len(listed):
                listed.append(label.issues)
            if not label.only_here and label.wording < len(by_wording):
                by_wording[label.wording] = answers[label.issues]
        answer = by_wording[wordings]
        for at in np.flatnonzero(np.isin(wordings, [wording for wording, _ in self.overrides])):
            if label_here := self.overrides.get((wordings[at], comments[at])):
                answer[at] = answers[label_here.issues]
        return listed, answer

    def tallies(self, outline: Outline) -> dict[int, Tally]:
        """By issue, and NO_ISSUE. A sentence counts once for each issue above its own."""
        groups: Counter[tuple[Source, tuple[int, ...]]] = Counter()
        for source in (Source.CODED, Source.INHERITED):
            for label, sentences in self._by_people(source):
                groups[source, label.issues] += sentences
        rows = self._predicted_rows
        weights = np.bincount(self.predicted.answer[rows], self._not_coded[rows]).tolist()
        for issues, weight in zip(self._answers, weights, strict=False):
            groups[Source.PREDICTED, issues] += int(weight)
        tallies: dict[int, Tally] = defaultdict(Tally)
        for (source, issues), sentences in groups.items():
            for pk in outline.with_ancestors(issues) if issues else [NO_ISSUE]:
                setattr(tallies[pk], source, getattr(tallies[pk], source) + sentences)
        return tallies

    def wordings(
        self, source: Source, issues: Collection[int]
    ) -> list[Standing] | NDArray[np.intp]:
        """What has any of these issues: labels, the most copied first; or predicted wordings,
        the most confident first. `place` turns an item into somewhere to show."""
        if source != Source.PREDICTED:
            found = [
                (-int(self.concordance.spread[label.wording]), -label.judgement, label)
                for label, _ in self._by_people(source)
                if any(issue in issues for issue in label.issues or [NO_ISSUE])
            ]
            return [label for *_, label in sorted(found)]
        matches = np.isin(self.predicted.answers, list(issues))
        matches[:, 1:] &= self.predicted.answers[:, 1:] != NO_ISSUE
        rows = self._predicted_rows
        rows = rows[np.take(matches.any(axis=1), self.predicted.answer[rows])]
        percent = (self.predicted.percent[rows] * matches[self.predicted.answer[rows]]).max(axis=1)
        return rows[np.argsort(255 - percent, kind="stable")]

    def place(self, source: Source, item: Standing | np.intp) -> Place:
        if isinstance(item, Standing) and source == Source.CODED:
            return Place(item.wording, item.comment)
        wording = item.wording if isinstance(item, Standing) else int(item)
        comments = map(int, self.concordance.comments_with(wording))
        return Place(wording, next(c for c in comments if self.result(wording, c).source == source))

    @cached_property
    def concordance(self) -> Concordance:
        return concordance_of(self.docket)

    @cached_property
    def _answers(self) -> list[tuple[int, ...]]:
        return [self.predicted.issues(row) for row in range(len(self.predicted.answers))]

    @cached_property
    def _coded(self) -> dict[Standing, int]:
        """The sentences that each label covers in the comment where it was given."""
        labels = [
            label
            for label in self.labels
            if label.only_here or (label.wording, label.comment) not in self.overrides
        ]
        counts = self.concordance.count_in([s.wording for s in labels], [s.comment for s in labels])
        return {label: count for label, count in zip(labels, counts.tolist(), strict=True) if count}

    @cached_property
    def _not_coded(self) -> NDArray[np.int32]:
        sentences = self.concordance.sentences.copy()
        rows = np.array([label.wording for label in self._coded], np.intp)
        np.subtract.at(sentences, rows, np.array(list(self._coded.values()), np.int32))
        return sentences

    def _by_people(self, source: Source) -> Iterator[tuple[Standing, int]]:
        if source == Source.CODED:
            yield from self._coded.items()
            return
        for wording, label in self.general.items():
            if wording < len(self._not_coded) and self._not_coded[wording]:
                yield label, int(self._not_coded[wording])

    @cached_property
    def _predicted_rows(self) -> NDArray[np.intp]:
        size = min(len(self.predicted.answer), len(self._not_coded))
        open_to_model = (self.predicted.answer[:size] >= 0) & (self._not_coded[:size] > 0)
        open_to_model[[wording for wording in self.general if wording < size]] = False
        return np.flatnonzero(open_to_model)
