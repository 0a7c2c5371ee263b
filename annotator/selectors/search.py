"""One search of a docket. The index finds wordings, and the concordance their comments."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.models import Codebook, Comment
from annotator.selectors.coding import Coding, Place
from annotator.selectors.concordance import largest_first
from annotator.selectors.outline import Outline
from annotator.selectors.search_filters import Filters, LabelFilter, Mask, comments_passing
from annotator.selectors.search_index import wordings_with
from annotator.selectors.search_query import parse

UNITS = ("sentences", "comments")
EXCERPTS = 3


class CommentHit(NamedTuple):
    comment: Comment
    # Sentences that show why it matches.
    places: list[Place]


class Search:
    def __init__(
        self, codebook: Codebook, outline: Outline, coding: Coding, typed: str, filters: Filters
    ) -> None:
        self.docket, self.coding, self.concordance = codebook.docket, coding, coding.concordance
        self.terms = parse(typed)
        # Punctuation alone finds nothing, where an empty box finds everything.
        wordless = bool(typed.strip()) and not self.terms
        self._comments = comments_passing(self.docket, filters) & (not wordless)
        self._labels = LabelFilter(codebook, outline, coding, filters)
        size = len(self.concordance)
        self._found = {term: wordings_with(self.docket, term, size) for term in self.terms}

    @cached_property
    def wordings(self) -> NDArray[np.intp]:
        """The distinct sentences that match by themselves, those with the most hits first."""
        rows = np.flatnonzero(self._copies)
        return rows[largest_first(self._copies[rows])]

    @property
    def copies(self) -> int:
        """The sentences that match, every copy counted."""
        return int(self._copies.sum())

    def among(self, wordings: Collection[int]) -> NDArray[np.intp]:
        return self.wordings[np.isin(self.wordings, list(wordings))]

    def places(self, wordings: Sequence[int] | NDArray[np.intp]) -> list[Place]:
        """A matching copy of each: the first that is no exception to its label, if there is one."""
        places = []
        for wording in map(int, wordings):
            span = self.concordance.span(wording)
            comments = self.concordance.comments[span]
            if self._passing is not None:
                comments = comments[self._passing[span]]
            usual = (c for c in map(int, comments) if (wording, c) not in self.coding.overrides)
            places.append(Place(wording, next(usual, int(comments[0]))))
        return places

    @cached_property
    def comments(self) -> NDArray[np.intp]:
        """The comments that have each term in some sentence, in the order of their import."""
        matching = self._comments.copy()
        for term, found in self._found.items():
            matching &= self._having(np.repeat(found, self.concordance.sentences)) != term.excluded
        if self._labels.active:
            matching &= self._having(self._labelled)
        return np.flatnonzero(matching)

    def comment_hits(self, rows: Sequence[int] | NDArray[np.intp]) -> list[CommentHit]:
        comments = Comment.objects.filter(pk__in=[self.docket.id_of(row) for row in map(int, rows)])
        return [CommentHit(c, self._excerpts(c)) for c in comments.order_by("pk")]

    def _excerpts(self, comment: Comment) -> list[Place]:
        """The first sentence with each term, and with the label; or else how the comment opens."""
        wordings, row = comment.sentences["wording"], comment.row
        wordings = wordings[wordings < len(self.concordance)]
        reasons = [wordings[found[wordings]].tolist() for found in self._found.values()]
        if self._labels.active:
            passes, result = self._labels.passes, self.coding.result
            reasons.insert(0, [w for w in wordings.tolist() if passes(result(w, row))])
        firsts = [each[0] for each in reasons if each][:EXCERPTS] or comment.letter[:1]
        return [Place(w, row) for w in dict.fromkeys(wordings.tolist()) if w in firsts]

    def _having(self, sentences: Mask) -> Mask:
        comments = np.zeros_like(self._comments)
        comments[self.concordance.comments[sentences]] = True
        return comments

    @cached_property
    def _labelled(self) -> Mask:
        return self._labels.sentences()

    @cached_property
    def _passing(self) -> Mask | None:
        """The sentences that the filters let through, or None for all."""
        passing = None if self._comments.all() else self._comments[self.concordance.comments]
        if not self._labels.active:
            return passing
        return self._labelled if passing is None else passing & self._labelled

    @cached_property
    def _copies(self) -> NDArray[np.integer]:
        concordance = self.concordance
        copies = concordance.sentences.copy()
        if self._passing is not None and len(present := np.flatnonzero(copies)):
            starts = concordance.ends[present] - copies[present]
            copies[present] = np.add.reduceat(self._passing, starts, dtype=np.int32)
        for term, found in self._found.items():
            copies *= found != term.excluded
        return copies
