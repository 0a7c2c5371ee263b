"""Finding the sentence that a row of labels is about."""

from functools import cached_property

from analysis.sentences import fold
from annotator.errors import InputError
from annotator.formats.labels import LabelRow
from annotator.models import Docket
from annotator.selectors.coding import Place
from annotator.selectors.concordance import concordance_of
from annotator.selectors.passages import IDS_PER_QUERY, every_wording


class Matcher:
    def __init__(self, docket: Docket, comment_ids: set[str]) -> None:
        self.docket, self.concordance = docket, concordance_of(docket)
        wanted, comments = (
            sorted(comment_ids),
            docket.comment_set.only("public_id", "layout", "docket"),
        )
        self.comments = {
            comment.public_id: comment
            for start in range(0, len(wanted), IDS_PER_QUERY)
            for comment in comments.filter(public_id__in=wanted[start : start + IDS_PER_QUERY])
        }

    def find(self, row: LabelRow) -> tuple[Place, bool]:
        """The sentence, and whether the row named its comment. Raises the reason if there is none.

        Text outranks position, since another tool may have counted the sentences differently."""
        comment = self.comments.get(row.comment_id)
        if not row.text:
            if not comment:
                raise InputError("No comment here has that ID")
            if not 1 <= row.position <= len(comment.sentences):
                raise InputError("The comment has no sentence at that position")
            return Place(int(comment.sentences["wording"][row.position - 1]), comment.row), True
        wording = self._wordings.get(fold(row.text), -1)
        if comment and wording in comment.sentences["wording"]:
            return Place(wording, comment.row), True
        if not 0 <= wording < len(self.concordance) or not self.concordance.sentences[wording]:
            raise InputError("No single sentence here has that text")
        first = self.concordance.first[wording]
        shown = first if first >= 0 else self.concordance.comments_with(wording)[0]
        return Place(wording, int(shown)), False

    @cached_property
    def _wordings(self) -> dict[str, int]:
        return {fold(text): row for row, text in enumerate(every_wording(self.docket))}
