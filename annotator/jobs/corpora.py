from annotator.jobs.claims import ClaimCorpus
from annotator.jobs.subtopics import SubtopicCorpus
from annotator.jobs.training import Corpus
from annotator.models import Codebook


def corpus_for(codebook: Codebook) -> Corpus:
    """The docket's wordings, as that codebook's learner sees them."""
    if codebook.kind == Codebook.Kind.STANCE:
        return ClaimCorpus(codebook)
    if codebook.kind == Codebook.Kind.SUBTOPICS:
        return SubtopicCorpus(codebook)
    return Corpus(codebook.docket)
