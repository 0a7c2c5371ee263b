"""Taking in labels that were made elsewhere, without overruling anyone here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import transaction

from annotator import limits
from annotator.actions.codebooks import lock
from annotator.actions.labels import append_batch
from annotator.errors import ConflictError, InputError
from annotator.formats.labels import NO_ISSUE, LabelRow
from annotator.models import Codebook, Judgement, Label, User
from annotator.selectors.coding import Coding, Place
from annotator.selectors.matching import Matcher
from annotator.selectors.outline import Register, redirected

IMPORT = Judgement.Purpose.IMPORT
CONTRADICTED = "Another row gives the same sentence other issues"


@dataclass
class Report:
    """Rows = taken + repeats + unchanged + not taken."""

    rows: int = 0
    taken: int = 0
    # Copies of a sentence that another row has labelled alike.
    repeats: int = 0
    unchanged: int = 0
    # Row numbers, by reason.
    refused: dict[str, list[int]] = field(default_factory=dict)

    @property
    def not_taken(self) -> int:
        return sum(map(len, self.refused.values()))

    def refuse(self, reason: str, *numbers: int) -> None:
        self.refused.setdefault(reason, []).extend(numbers)


class Claim(NamedTuple):
    number: int
    place: Place
    issues: tuple[int, ...]
    names_comment: bool
    inherited: bool


def import_labels(user: User, codebook: Codebook, rows: Iterable[LabelRow], name: str) -> Report:
    """Reading and matching come before the transaction, so that its lock is held briefly."""
    report, register = Report(), Register(codebook)
    by_wording = defaultdict(list)
    for claim in _claims(codebook, register, rows, report):
        by_wording[claim.place.wording].append(claim)
    with transaction.atomic():
        lock(codebook)
        if Register(codebook).current != register.current:
            raise ConflictError("The outline changed while the file was read. Upload it again.")
        coding = Coding(codebook, viewer=user)
        made_here = Label.objects.filter(codebook=codebook).exclude(judgement__purpose=IMPORT)
        protected = set(made_here.values_list("judgement_id", flat=True))
        judgements = [
            judgement
            for claims in by_wording.values()
            for judgement in _judgements(claims, coding, protected, report)
        ]
        report.taken = len(judgements)
        if judgements:
            batch = codebook.batches.create(user=user, purpose=IMPORT, description=name)
            append_batch(batch, judgements)
    return report


def _claims(
    codebook: Codebook, register: Register, rows: Iterable[LabelRow], report: Report
) -> Iterator[Claim]:
    usable = []
    for row in rows:
        report.rows += 1
        if row.problem:
            report.refuse(row.problem, row.number)
        else:
            usable.append(row)
    matcher = Matcher(codebook.docket, {row.comment_id for row in usable})
    ids = {code.casefold(): pk for pk, code in register.codes.items()}
    for row in usable:
        try:
            issues = _issues(row.codes, ids, register)
            place, names_comment = matcher.find(row)
        except InputError as reason:
            report.refuse(str(reason), row.number)
        else:
            yield Claim(row.number, place, issues, names_comment, row.inherited)


def _issues(codes: tuple[str, ...], ids: dict[str, int], register: Register) -> tuple[int, ...]:
    if len(codes) == 1 and codes[0].casefold() in set(NO_ISSUE) - ids.keys():
        return ()
    if len(codes) > limits.ISSUES_PER_ANSWER:
        raise InputError(f"Has more than {limits.ISSUES_PER_ANSWER} issues")
    for code in codes:
        if code.casefold() not in ids:
            raise InputError(f"The outline has no code “{code[:40]}”")
        if not redirected([ids[code.casefold()]], register.redirects):
            raise InputError(f"The issue “{code}” is retired")
    return tuple(redirected((ids[code.casefold()] for code in codes), register.redirects))


def _judgements(
    claims: list[Claim], coding: Coding, protected: set[int], report: Report
) -> Iterator[Judgement]:
    """Of one wording's rows: a judgement for all its copies, and one for each exception."""
    if claims[0].place.wording in coding.hidden:
        report.refuse("You have yet to code it blind", *(claim.number for claim in claims))
        return
    claims = _consistent(claims, report)
    if not claims:
        return
    # What the copies inherited is the rule; failing that, what most rows say.
    votes = Counter(c.issues for c in [c for c in claims if c.inherited] or claims)
    [(usual, _)] = votes.most_common(1)
    targets: dict[int | None, list[Claim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: (claim.issues != usual, claim.inherited)):
        label = coding.result(*claim.place)
        # A label that this file replaces for all copies cannot also serve as its exception.
        replaced = None in targets and not label.only_here
        if label.judgement in protected and label.issues != claim.issues:
            report.refuse("Someone here has already coded it differently", claim.number)
        elif label.judgement and label.issues == claim.issues and not replaced:
            report.unchanged += 1
        else:
            exception = claim.issues != usual or label.only_here
            targets[claim.place.comment if exception else None].append(claim)
    for comment, (claim, *others) in targets.items():
        report.repeats += len(others)
        yield Judgement(
            wording_id=coding.docket.id_of(claim.place.wording),
            comment_id=coding.docket.id_of(claim.place.comment),
            only_here=comment is not None,
            issues=list(claim.issues),
            suggestion_visible=True,
        )


def _consistent(claims: list[Claim], report: Report) -> list[Claim]:
    """Copies may differ only where each row says which comment it is about."""
    by_comment = all(claim.names_comment for claim in claims)
    groups = defaultdict(list)
    for claim in claims:
        groups[claim.place.comment if by_comment else None].append(claim)
    kept = []
    for group in groups.values():
        if len({claim.issues for claim in group}) == 1:
            kept += group
        else:
            report.refuse(CONTRADICTED, *(claim.number for claim in group))
    return kept
