"""Jobs that look at sentences without the outline: groups of like ones, and their sketches."""

import numpy as np
from django.db import transaction

from annotator.actions.arrays import save_arrays
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus, draw_pool
from annotator.models import Codebook, Docket, Group
from annotator.selectors import similar
from annotator.selectors.coding import Coding, Result, Source
from annotator.selectors.passages import wording_texts
from learning.discovery import SKETCH_BITS, Placer, find_groups

GROUPS = 20
FEWEST_WORDS = 5
CHUNK = 20_000


def run_discovery(run: Run) -> None:
    codebook = Codebook.objects.select_related("docket").get(pk=run.job.subject)
    corpus, coding = Corpus(codebook.docket), Coding(codebook)
    run.report("Grouping sentences")
    rows = draw_pool(corpus, corpus.usable)
    texts = dict(zip(rows.tolist(), wording_texts(corpus.docket, rows), strict=True))
    texts = {row: text for row, text in texts.items() if len(text.split()) >= FEWEST_WORDS}
    rows = np.array(list(texts), np.intp)
    groups = []
    if len(rows):
        features = corpus.features(rows, corpus.semantic)
        results = (coding.result(row, corpus.concordance.first[row]) for row in texts)
        misfit = np.array([_misfit(result) for result in results], np.float32)
        groups = find_groups(
            list(texts.values()), Placer(features).vectors(features), misfit, GROUPS
        )
    with transaction.atomic():
        codebook.groups.all().delete()
        Group.objects.bulk_create(
            Group(codebook=codebook, phrases=group.phrases, wordings=rows[group.rows].tolist())
            for group in groups
        )


def _misfit(result: Result) -> float:
    if not result.issues:
        return 1
    return 1 - (result.confidence or 0) if result.source == Source.PREDICTED else 0


def run_sketching(run: Run) -> None:
    corpus = Corpus(Docket.objects.get(pk=run.job.subject))
    body = corpus.concordance.body
    bits = np.zeros((len(corpus.concordance), SKETCH_BITS // 8), np.uint8)
    if len(body):
        # Sketches of terms and of vectors cannot be compared, so all are of one kind.
        semantic = len(corpus.embedded) == len(body)
        placer = Placer(corpus.features(draw_pool(corpus, body), semantic))
        for start in range(0, len(body), CHUNK):
            run.report("Indexing like sentences", start, len(body))
            rows = body[start : start + CHUNK]
            bits[rows] = placer.sketches(corpus.features(rows, semantic))
    save_arrays(corpus.docket, similar.NAME, bits=bits)
