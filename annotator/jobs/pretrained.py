"""The pretrained models, each loaded once in a process."""

from functools import cache
from pathlib import Path

from django.conf import settings

from learning.encoder import Encoder, EncoderUnavailable


def encoder(*, download: bool = False, threads: int = 0) -> Encoder:
    if settings.ENCODER == "off":
        raise EncoderUnavailable("The language model is switched off (DOCKETSIFT_ENCODER=off).")
    return _encoder(settings.ENCODER, download, threads)


@cache
def _encoder(folder: str, download: bool, threads: int) -> Encoder:
    return Encoder(Path(folder) if folder else None, download=download, threads=threads)
