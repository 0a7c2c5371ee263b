"""Sentences on which coders differ, with their answers side by side."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Max

from analysis.agreement import confusions
from annotator.models import Codebook, Issue, Judgement, Label
from annotator.models.dockets import row_of
from annotator.selectors.agreement import Agreement
from annotator.selectors.coding import Place
from annotator.selectors.first_answers import Opinion, Opinions


@dataclass(frozen=True)
class Side:
    """One answer, and everyone who gave it."""

    issues: list[Issue]
    coders: list[str]

    @property
    def codes(self) -> str:
        return ";".join(issue.code for issue in self.issues)


def differ(given: Mapping[int, Opinion]) -> bool:
    return len({opinion.issues for opinion in given.values()}) > 1


def settled_wordings(codebook: Codebook) -> set[int]:
    labels = Label.objects.filter(
        codebook=codebook, only_here=False, judgement__purpose=Judgement.Purpose.ADJUDICATION
    )
    return {row_of(pk) for pk in labels.values_list("wording_id", flat=True)}


def unsettled(codebook: Codebook, opinions: Opinions) -> list[int]:
    """What waits for adjudication, the oldest first."""
    settled = settled_wordings(codebook)
    return [row for row, given in opinions.items() if differ(given) and row not in settled]


def disagreements(agreement: Agreement, issues: Sequence[int] = ()) -> list[int]:
    """All; or those over whether one issue applies; or those where two were confused."""

    def matches(given: Mapping[int, Opinion]) -> bool:
        answers = [opinion.issues for opinion in given.values()]
        if len(issues) == 1:
            return len({issues[0] in agreement.with_ancestors(each) for each in answers}) > 1
        return (min(issues), max(issues)) in confusions(answers) if issues else differ(given)

    return [row for row, given in agreement.sentences.items() if matches(given)]


def place_of(agreement: Agreement, wording: int) -> Place:
    return Place(wording, next(iter(agreement.sentences[wording].values())).comment)


def sides(agreement: Agreement, wording: int) -> list[Side]:
    """The most popular answer first."""
    coders = defaultdict(list)
    for coder, opinion in agreement.sentences[wording].items():
        coders[opinion.issues].append(agreement.coders[coder].name)
    found = [Side(agreement.outline.issues(sorted(ids)), names) for ids, names in coders.items()]
    return sorted(found, key=lambda side: -len(side.coders))


def latest_judgement(codebook: Codebook) -> int:
    """Judgements are written under the codebook's lock, so any later one has a higher id."""
    return Judgement.objects.filter(codebook=codebook).aggregate(last=Max("pk"))["last"] or 0
