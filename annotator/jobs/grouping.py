"""Places a docket's ungrouped comments in campaigns, old or new."""

import json
from collections import defaultdict

from django.db import transaction

from analysis.campaigns import Letter, find_campaigns
from annotator.actions.bulk import insert_rows
from annotator.actions.campaigns import differences, new_campaigns, recount
from annotator.actions.dockets import lock_docket
from annotator.jobs.run import Run
from annotator.models import Copy, Docket, Master, Variant
from annotator.models.text import digest_of, letter_of
from annotator.selectors.passages import every_wording

STEP = "Finding campaigns"
LETTERS_PER_WRITE = 2000
VARIANT_COLUMNS = (
    "id",
    "docket_id",
    "master_id",
    "digest",
    "copies",
    "added",
    "added_length",
    "edited",
)


def group_comments(run: Run, docket: Docket) -> None:
    run.report(STEP)
    senders: dict[Letter, list[int]] = defaultdict(list)
    ungrouped = docket.comment_set.filter(copy__isnull=True).order_by("pk")
    for pk, layout in ungrouped.values_list("pk", "layout").iterator():
        if letter := letter_of(layout):
            senders[letter].append(pk)

    # A letter seen before goes where its twins are, wherever a supervisor has put those.
    seen = dict(docket.variant_set.values_list("digest", "pk"))
    twins = [
        (seen[digest], letter)
        for letter in senders
        if seen and (digest := digest_of(letter)) in seen
    ]
    for start in range(0, len(twins), LETTERS_PER_WRITE):
        batch = twins[start : start + LETTERS_PER_WRITE]
        with transaction.atomic():
            run.report(STEP)
            _join([(pk, variant) for variant, letter in batch for pk in senders.pop(letter)])
            recount([variant for variant, _ in batch])
    if senders:
        _find(run, docket, senders, first_variant=len(seen))


def _find(run: Run, docket: Docket, senders: dict[Letter, list[int]], first_variant: int) -> None:
    texts = list(every_wording(docket))
    masters = list(Master.objects.filter(campaign__docket=docket).order_by("pk"))
    counts = [len(comments) for comments in senders.values()]
    found = find_campaigns(list(senders), counts, texts, [tuple(m.wordings) for m in masters])
    forms = found.masters[len(masters) :]
    with transaction.atomic():
        run.report(STEP)
        lock_docket(docket)
        masters += Master.objects.bulk_create(
            Master(campaign=campaign, wordings=form)
            for campaign, form in zip(new_campaigns(docket, len(forms)), forms, strict=True)
        )
    placed = [(letter, at) for letter, at in zip(senders, found.assignments, strict=True) if at]
    for start in range(0, len(placed), LETTERS_PER_WRITE):
        variants, copies = [], []
        batch = placed[start : start + LETTERS_PER_WRITE]
        for pk, (letter, (at, added)) in enumerate(batch, docket.id_of(first_variant + start)):
            identity = (pk, docket.pk, masters[at].pk, digest_of(letter), len(senders[letter]))
            changes = differences(found.masters[at], letter, added, texts)
            variants.append((*identity, json.dumps(added), *changes))
            copies += [(comment, pk) for comment in senders[letter]]
        with transaction.atomic():
            run.report(STEP, start, len(placed))
            insert_rows(Variant, VARIANT_COLUMNS, variants)
            _join(copies)


def _join(copies: list[tuple[int, int]]) -> None:
    insert_rows(Copy, ("comment_id", "variant_id"), sorted(copies))
