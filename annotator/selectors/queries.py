"""Queries as an analyst sees them."""

from dataclasses import dataclass

from annotator.models import Codebook, Query
from annotator.models.dockets import row_of
from annotator.selectors.blind import coded_twice
from annotator.selectors.coding import Place
from annotator.selectors.outline import issue_codes
from annotator.selectors.passages import Passage, passages

_DISAGREEMENT = {
    7: "The three classifiers put it under three different top-level issues.",
    6: "The classifiers disagree on its top-level issue, and each picks another detailed one.",
    5: "The classifiers split two to one, on both its top-level and its detailed issue.",
    4: "The classifiers agree on its top-level issue, but each picks another detailed one.",
    3: "The classifiers agree on its detailed issue, but split on its top-level one.",
    2: "The classifiers agree on its top-level issue, but split two to one on the detailed one.",
    1: "The classifiers agree, but are not sure.",
}


@dataclass(frozen=True)
class Question:
    query: Query
    passage: Passage
    suggestions: list[str]
    two_levels: bool

    @property
    def why(self) -> str:
        query = self.query
        if query.purpose == Query.Purpose.CALIBRATION:
            return "Everyone codes this one, to see how well the team agrees."
        # The same words for the first coder and the second.
        if coded_twice(query):
            return "Two people code this one separately, so it comes with no suggestion."
        if query.purpose != Query.Purpose.QUERY:
            return "It was drawn at random to check the model, so it comes with no suggestion."
        if query.reason == Query.Reason.RANDOM:
            return "This docket’s method picks sentences at random."
        if query.reason == Query.Reason.RETURNED:
            return "It was skipped or left unanswered, so it came back to the queue."
        if not query.disagreement:
            return "It has no label yet, and the model has not ranked it."
        why = _DISAGREEMENT[query.disagreement]
        if not self.two_levels and query.disagreement > 1:
            why = "The classifiers disagree about it."
        if query.influence:
            others = "sentence" if query.influence == 1 else "sentences"
            why += f" Your answer also informs {query.influence:,} similar {others}."
        return why


def questions(codebook: Codebook, queries: list[Query]) -> list[Question]:
    codes, two_levels = issue_codes(codebook), codebook.kind == Codebook.Kind.ISSUES
    places = [Place(row_of(query.wording_id), row_of(query.comment_id)) for query in queries]
    return [
        Question(query, passage, [codes[pk] for pk in query.suggestions if pk in codes], two_levels)
        for query, passage in zip(queries, passages(codebook.docket, places), strict=True)
    ]
