"""The pretrained models, each loaded once in a process."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from learning.encoder import Encoder, EncoderUnavailable
from learning.entailment import Entailer

if TYPE_CHECKING:
    from analysis.frames.reader import FrameReader

PARSER = "en_core_web_sm"


def encoder(*, download: bool = False, threads: int = 0) -> Encoder:
    _require_switched_on()
    return _encoder(settings.ENCODER, download, threads)


def entailer(*, download: bool = False, threads: int = 0) -> Entailer:
    _require_switched_on()
    return _entailer(_supplied("entailment"), download, threads)


def frame_reader() -> "FrameReader":
    """Raises ParserUnavailable without spaCy's model."""
    return _frame_reader(_supplied(PARSER))


def _require_switched_on() -> None:
    if settings.ENCODER == "off":
        raise EncoderUnavailable("The language model is switched off (DOCKETSIFT_ENCODER=off).")


def _supplied(name: str) -> Path | None:
    folder = Path(settings.MODELS_DIR, name)
    return folder if folder.is_dir() else None


@cache
def _encoder(folder: str, download: bool, threads: int) -> Encoder:
    return Encoder(Path(folder) if folder else None, download=download, threads=threads)


@cache
def _entailer(folder: Path | None, download: bool, threads: int) -> Entailer:
    return Entailer(folder, download=download, threads=threads)


@cache
def _frame_reader(folder: Path | None) -> "FrameReader":
    # spaCy takes a second to import, which most commands and jobs need not spend.
    from analysis.frames.parser import load_parser
    from analysis.frames.reader import FrameReader

    return FrameReader(load_parser(folder))
