"""Pang and Lee's (2004) subjectivity set: sentences from film reviews and from plot summaries."""

from pathlib import Path

from benchmarks.corpora.microtexts import read_files


def read_subjectivity(data: Path) -> tuple[list[str], list[str]]:
    """The subjective sentences and the objective ones."""
    files = read_files(data / "arguments/subjectivity.tar.xz", "latin-1")
    subjective, objective = (
        files[f"subjectivity/{name}.tok.gt9.5000"].strip().split("\n") for name in ("quote", "plot")
    )
    return subjective, objective
