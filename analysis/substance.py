"""How likely a sentence is to need an answer. It only orders the reading queue."""

import re

# Courts ask agencies to answer law, data and proposed alternatives, and not bare opinion.
_CUES = [
    (3, re.compile(r"§|\b(?:u\.?s\.?c|c\.?f\.?r|fed\. reg|et al|statut\w+|unlawful|arbitrary)\b")),
    (2, re.compile(r"\b(?:stud(?:y|ies)|data|evidence|analys[ie]s|research|estimate[sd]?)\b")),
    (2, re.compile(r"\b(?:recommend|suggest|request|urge|alternativ|instead|clarif|exempt|amend)")),
    (1, re.compile(r"\d")),
]


def substance(sentence: str) -> int:
    lowered = sentence.lower()
    return 1 + sum(weight for weight, cue in _CUES if cue.search(lowered))
