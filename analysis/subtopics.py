"""The nine subtopic codes of Kwon et al. 2006 (table 1), worded for any rule.

They are predicted by the issue learner: see `annotator.jobs.subtopics.subtopics_of`.
"""

import csv
from functools import cache
from importlib.resources import files

SUBTOPICS = (
    (
        "ECON",
        "Economic",
        "Costs, burdens and benefits; jobs, prices, growth, markets, efficiency, consumers and "
        "competitiveness.",
    ),
    (
        "ENV",
        "Environment",
        "Preserving the environment: nature, wildlife, habitats and their intrinsic value.",
    ),
    (
        "GOV",
        "Government responsibility",
        "The government’s duty to protect the public interest, uphold the rule of law, and act by "
        "fair procedures and transparent, consistent standards.",
    ),
    ("HEALTH", "Health", "Concerns about human health: illness, injury, death and medical care."),
    ("LEGAL", "Legal", "Cites a statute, legal proceeding, administrative rule or court case."),
    (
        "POLICY",
        "Policy",
        "Calls for a particular policy: what the rule should require, allow or forbid.",
    ),
    (
        "POLL",
        "Pollution",
        "Pollution, emissions, contamination and other human-made ecological harm.",
    ),
    ("SCI", "Science", "Science, scientists, a specific study or a scientific finding."),
    ("TECH", "Technology", "Technology: equipment, software, engineering and technical methods."),
)


@cache
def examples() -> list[tuple[str, list[str]]]:
    """Model-written sentences, each with its codes.

    Definitions alone cannot show that a sentence may have several subtopics, or none."""
    with files("analysis").joinpath("subtopic_examples.csv").open(encoding="utf-8") as file:
        return [(row["text"], row["codes"].split()) for row in csv.DictReader(file)]
