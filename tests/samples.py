"""A small model-written docket."""

import csv
import io
import zipfile
from importlib.resources import files
from pathlib import Path

DEMO = Path(str(files("annotator"))) / "demo"

OUTLINE = [
    ["code", "name", "parent", "definition"],
    ["ENV", "Environment", "", ""],
    ["FISH", "Fish", "ENV", "Sturgeon and spawning."],
    ["NOISE", "Noise", "ENV", "Loud engines at night."],
    ["COST", "Cost", "", "Fees and prices."],
]
FORM_LETTER = "Protect the sturgeon. The fee is too high."
LONG_LETTER = (
    "I support the proposed limits on the river. Fast boats erode the banks and swamp small craft. "
    "The spring closure would give the sturgeon a chance to recover from decades of decline. "
    "Quiet nights matter to every family that lives along the water. "
    "The agency should finalize the rule this year without weakening it."
)
PLACES = ["the lock", "the ferry", "the mill", "the dam", "the island", "the bend", "the weir"]
REMARKS = {
    "FISH": ["Sturgeon spawn near {}.", "We count fewer fish by {}.", "Fish eggs wash up at {}."],
    "NOISE": ["Engines are loud at {}.", "The noise from {} wakes us.", "Horns sound at {}."],
    "COST": ["Fees at {} would ruin us.", "Prices will rise past {}.", "Who pays for {}?"],
}
TRUTH = {r.format(place): code for code, rs in REMARKS.items() for r in rs for place in PLACES}


def comments():
    texts = [f"{FORM_LETTER}\n\nSincerely,\nA Resident of Ward {n}" for n in "ABC"] + list(TRUTH)
    return [["id", "text"], *([f"C-{n}", text] for n, text in enumerate(texts))]


def write_table(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def read_table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()
