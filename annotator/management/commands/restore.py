from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.errors import naming
from annotator.management.backups.restoring import restore
from annotator.management.base import DocketsiftCommand, byte_counter, interrupt_on_terminate


class Command(DocketsiftCommand):
    help = "Fill an installation that has no dockets from a backup. Its accounts are replaced."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        interrupt_on_terminate()
        with naming(file), byte_counter() as progress:
            manifest = restore(file, progress)
        self.stdout.write(f"Restored {manifest.summary}, as of {manifest.created_at}.")
