"""The sheets of an xlsx, xls or ods file, as rows of text."""

import json
import subprocess
import sys
from datetime import date
from pathlib import Path

from annotator import limits
from annotator.errors import InputError
from annotator.formats import children
from annotator.formats.archives import open_zip, starts_with


def read_sheets(path: Path) -> list[list[tuple[int, list[str]]]]:
    """In a child process, since the parser copies a shared string into every cell that uses it."""
    if starts_with(path, b"PK"):
        open_zip(path, limits.IN_MEMORY_BYTES).close()
    sheets: list[list[tuple[int, list[str]]]] = []
    command = [*children.command(__name__), str(path)]
    with subprocess.Popen(
        command, env=children.environment(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        for line in child.stdout or ():
            message = json.loads(line) if line.endswith(b"\n") else None
            if isinstance(message, str):
                raise InputError(message)
            if message:
                # Interned, since form letters fill most rows.
                sheets[-1].append((message[0], list(map(sys.intern, message[1]))))
            else:
                sheets.append([])
    if child.returncode:
        raise InputError("The workbook is too large to read. Save it as CSV.")
    return sheets


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return f"{value:.0f}"
    return str(value).replace("\0", "")


def _send_rows(path: Path) -> None:
    """One JSON line each: null before a sheet, [number, cells] for a row, a string for an error."""
    from python_calamine import CalamineError, CalamineWorkbook

    children.cap_memory()
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        for index in range(len(book.sheet_names)):
            sheet = book.get_sheet_by_index(index, load_merged_cells=False)
            print("null")
            for number, row in enumerate(sheet.iter_rows() if sheet.height else [], 1):
                if row.count("") < len(row):
                    print(json.dumps([number, [_text(value) for value in row]]))
    except CalamineError as error:
        print(json.dumps(f"The workbook is damaged, too large or has a password ({error})."))


if __name__ == "__main__":
    _send_rows(Path(sys.argv[1]))
