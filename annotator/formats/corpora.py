"""A labelled corpus: a folder with issues.csv and passages.csv."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from annotator.errors import InputError, naming
from annotator.formats.columns import describe
from annotator.formats.outlines import OutlineRow, read_outline
from annotator.formats.tables import column_key, open_table
from annotator.formats.text import tidy
from learning.hierarchy import lineage
from learning.simulation.corpus import Corpus, Passage
from learning.types import Topic

COLUMNS = ("document", "split", "text", "issues")


def read_corpus(folder: Path) -> Corpus:
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}.")
    with _reading(folder / "issues.csv") as path:
        rows = list(dict.fromkeys(read_outline(path)))
        codes = _index_codes(rows)
        topics = _topics(rows, codes)
    with _reading(folder / "passages.csv") as path:
        return Corpus(topics, **_read_passages(path, codes))


@contextmanager
def _reading(path: Path) -> Iterator[Path]:
    if not path.is_file():
        raise InputError(f"There is no {path.name} in {path.parent}.")
    with naming(path):
        yield path


def _index_codes(rows: Sequence[OutlineRow]) -> dict[str, int]:
    codes: dict[str, int] = {}
    for index, row in enumerate(rows):
        if codes.setdefault(row.code.casefold(), index) != index:
            raise InputError(f"Two issues have the code “{row.code[:40]}”.")
    return codes


def _topics(rows: Sequence[OutlineRow], codes: Mapping[str, int]) -> list[Topic]:
    topics = []
    for row in rows:
        parent = codes.get(row.parent.casefold()) if row.parent else None
        if row.parent and parent is None:
            raise InputError(f"“{row.code}” has the parent “{row.parent[:40]}”, which is no code.")
        topics.append(Topic(row.name, row.definition or "", parent))
    try:
        for index in range(len(topics)):
            lineage(topics, index)
    except ValueError as error:
        raise InputError(f"{error} Its parents go round in a circle.") from error
    return topics


def _read_passages(path: Path, codes: Mapping[str, int]) -> dict[str, list[Passage]]:
    table = open_table(path, COLUMNS.__contains__)
    header = [column_key(name) for name in table.header]
    for name in COLUMNS:
        if header.count(name) != 1:
            raise InputError(f"The table needs one column “{name}”. {describe(table.header)}")
    splits: dict[str, list[Passage]] = {"pool": [], "test": []}
    for number, cells in table.rows():
        document, split, text, issues = (tidy(cells[header.index(name)]) for name in COLUMNS)
        if (column_key(split), column_key(text)) == ("split", "text"):
            continue
        if any(map(str.strip, cells[len(header) :])):
            raise InputError(f"Row {number} has more cells than there are columns.")
        if split.casefold() not in splits:
            raise InputError(f"Row {number} has the split “{split[:40]}”. Use pool or test.")
        if not text:
            raise InputError(f"Row {number} has no text.")
        named = [" ".join(code.split()) for code in issues.split(";") if code.strip()]
        if unknown := [code for code in named if code.casefold() not in codes]:
            raise InputError(f"Row {number} has the code “{unknown[0][:40]}”, not in issues.csv.")
        label = tuple(dict.fromkeys(codes[code.casefold()] for code in named))
        splits[split.casefold()].append(Passage(document, text, label))
    for split, passages in splits.items():
        if not passages:
            raise InputError(f"No row has the split “{split}”.")
    return splits
