import hashlib
import json
import os
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from numpy.typing import NDArray
from tqdm import tqdm

from annotator.errors import InputError
from annotator.formats.corpora import read_corpus
from annotator.jobs.pretrained import encoder
from annotator.management.base import DocketsiftCommand
from learning.encoder import DIMENSIONS, REPOSITORY, Encoder, EncoderUnavailable
from learning.methods import METHODS, PAPER_METHODS
from learning.rows import blocks
from learning.simulation.corpus import Encode
from learning.simulation.report import summarise
from learning.simulation.table import as_text
from learning.simulation.trials import run_trials
from learning.types import ROUND_SIZE

DEFAULT_METHOD = "hqbcbc"


class Command(DocketsiftCommand):
    help = "Replay a labelled corpus through the learner, and report its learning curve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="holds issues.csv and passages.csv")
        parser.add_argument(
            "--method",
            action="append",
            choices=METHODS,
            metavar="M",
            help=f"{', '.join(METHODS)}; repeat it to compare (default: {DEFAULT_METHOD})",
        )
        parser.add_argument("--labels", type=int, default=800, metavar="N", help="default: 800")
        parser.add_argument("--seeds", type=int, default=3, metavar="K", help="default: 3")
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        parser.add_argument("--plot", type=Path, metavar="FILE", help=".png, .svg or .pdf")

    def handle(
        self, *args: Any, folder: Path, labels: int, seeds: int, plot: Path | None, **options: Any
    ) -> None:
        for name, number in (("labels", labels), ("seeds", seeds)):
            if number < 1:
                raise InputError(f"--{name} must be at least 1, not {number}.")
        if plot:
            _check_plot(plot)
        corpus = read_corpus(folder)
        methods = options["method"] or [DEFAULT_METHOD]
        encode = None if set(methods) <= set(PAPER_METHODS) else self._encode()
        rounds = 1 + -(-min(labels, len(corpus.pool)) // ROUND_SIZE)
        bar = partial(tqdm, total=rounds, disable=None, leave=False, unit=" rounds")
        report = summarise(run_trials(corpus, methods, labels, seeds, encode, bar))
        report |= {"pool": len(corpus.pool), "test": len(corpus.test), "encoder": bool(encode)}
        self.stdout.write(json.dumps(report) if options["json"] else as_text(report))
        if plot:
            from learning.simulation.plot import draw

            draw(report, folder.resolve().name, plot)

    def _encode(self) -> Encode | None:
        try:
            return partial(_cached_vectors, encoder(download=True))
        except EncoderUnavailable as error:
            self.stderr.write(f"{error} The simulation goes on with words alone.")
            return None


def _check_plot(path: Path) -> None:
    """Before the replay, which may take minutes."""
    from learning.simulation.plot import SUFFIXES

    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path.name}: a plot is written as .png, .svg or .pdf.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} for the plot.")


def _cached_vectors(model: Encoder, texts: Sequence[str]) -> NDArray[np.float16]:
    """In half precision, as a docket's vectors are stored."""
    digest = hashlib.sha256(json.dumps([settings.ENCODER or REPOSITORY, *texts]).encode())
    path = Path(settings.DATA_DIR, "simulations", f"{digest.hexdigest()}.npy")
    # A missing or damaged file is made again.
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path), np.float16).reshape(len(texts), DIMENSIONS)
    vectors = np.empty((len(texts), DIMENSIONS), np.float16)
    with tqdm(desc="Encoding", total=len(texts), disable=None, leave=False, unit=" texts") as bar:
        for block in blocks(len(texts), 128):
            vectors[block] = model.encode(texts[block])
            bar.update(len(texts[block]))
    path.parent.mkdir(exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}.npy")
    np.save(unfinished, vectors)
    unfinished.replace(path)
    return vectors
