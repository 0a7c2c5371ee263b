import shutil
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from analysis.frames.parser import ParserUnavailable, load_parser
from annotator.actions.jobs import enqueue
from annotator.errors import InputError
from annotator.jobs.pretrained import PARSER, encoder, entailer, frame_reader
from annotator.management.base import DocketsiftCommand
from annotator.models import Docket, Job
from learning.encoder import EncoderUnavailable


class Command(DocketsiftCommand):
    help = "Fetch the language models that are missing. Workers then use them on every docket."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, nargs="?", help=f"an unpacked {PARSER}, in place of a download"
        )

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        if folder:
            _take(folder)
        missing = []
        for name, fetch in (
            ("Sentence vectors", lambda: encoder(download=True)),
            ("Entailment", lambda: entailer(download=True)),
            ("Parser", _parser),
        ):
            try:
                fetch()
                self.stdout.write(f"{name}: ready.")
            except (EncoderUnavailable, ParserUnavailable) as error:
                self.stdout.write(f"{name}: missing. {error}")
                missing.append(name)
        for docket in Docket.objects.exclude(analysis_basis=""):
            enqueue(Job.Kind.EMBED, docket.pk, docket.pk)
            enqueue(Job.Kind.TEXTS, docket.pk, docket.pk)
        # Whoever gives a folder is offline, and has asked only for the parser.
        if missing and not folder and (settings.ENCODER != "off" or "Parser" in missing):
            raise InputError(f"Still missing: {', '.join(missing).lower()}.")


def _take(folder: Path) -> None:
    # The package holds the model in a folder of its own.
    configs = [*folder.glob("config.cfg"), *folder.glob("*/config.cfg")]
    if not configs:
        raise InputError(f"{folder} holds no spaCy model: there is no config.cfg in it.")
    try:
        load_parser(configs[0].parent)
    except ParserUnavailable as error:
        raise InputError(str(error)) from error
    kept = Path(settings.MODELS_DIR, PARSER)
    if kept.resolve() != configs[0].parent.resolve():
        shutil.copytree(configs[0].parent, kept, dirs_exist_ok=True)


def _parser() -> None:
    try:
        frame_reader()
    except ParserUnavailable:
        from spacy.cli.download import download

        try:
            download(PARSER)
        except (OSError, SystemExit) as error:
            raise ParserUnavailable(
                f"spaCy could not download {PARSER}. Unpack a copy, and give its folder."
            ) from error
        frame_reader()
