"""The assessment job: retrain on more and more of the labels, and predict the sample."""

import numpy as np

from annotator.actions.arrays import save_arrays
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus, Lessons, live_trainer
from annotator.models import Codebook
from annotator.selectors.accuracy import assessment_name

SHARES = np.array([0, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1])


def run_assessment(run: Run) -> None:
    codebook = Codebook.objects.select_related("docket").get(pk=run.job.subject)
    corpus = Corpus(codebook.docket)
    trainer, lessons = live_trainer(codebook, corpus), Lessons.of(codebook, corpus)
    counts = np.unique((SHARES * len(lessons.training)).round()).astype(np.int64)
    wordings = np.array([label.wording for label in lessons.sample], np.int64)
    issues, confidence = [], np.zeros(len(wordings), np.float32)
    if trainer and len(wordings):
        sample, answers = trainer.examples(corpus, lessons.sample)
        for done, count in enumerate(counts):
            run.report("Measuring the model", done, len(counts))
            model = trainer.learner.fit(*trainer.examples(corpus, lessons.training[:count]))
            issues.append(trainer.ids(model.predict(sample)))
        # The sample also calibrates confidence, so each half is checked on the other's calibration.
        for parity in (0, 1):
            half, other = slice(parity, None, 2), slice(1 - parity, None, 2)
            calibrated = model.calibrated(sample.take(other), answers[other])
            confidence[half] = calibrated.predict(sample.take(half)).confidence[:, 0]
    save_arrays(
        codebook.docket,
        assessment_name(codebook),
        round_number=np.array(codebook.round_number),
        wordings=wordings if issues else wordings[:0],
        labels=counts,
        issues=np.array(issues, np.int64),
        confidence=confidence,
    )
