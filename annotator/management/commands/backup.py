from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.errors import naming
from annotator.management.backups.writing import back_up
from annotator.management.base import DocketsiftCommand, byte_counter, interrupt_on_terminate


class Command(DocketsiftCommand):
    help = "Write the whole installation to one file. People can go on working."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        interrupt_on_terminate()
        with naming(file), byte_counter() as progress:
            manifest = back_up(file, progress)
        self.stdout.write(f"Backed up {manifest.summary} to {file}.")
