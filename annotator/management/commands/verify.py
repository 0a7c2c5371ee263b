from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.errors import InputError
from annotator.formats.packages import MANIFEST, verify_package
from annotator.management.base import DocketsiftCommand


class Command(DocketsiftCommand):
    help = "Check that a record package holds exactly the files that its manifest lists."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--manifest", metavar="SHA256", help="its hash, from the audit log")

    def handle(self, *args: Any, file: Path, manifest: str | None, **options: Any) -> None:
        digest, files, faults = verify_package(file)
        if manifest is not None and manifest.lower() != digest:
            faults.append(f"changed: {MANIFEST}")
        if faults:
            raise InputError(f"{file.name} is not as it was made; {'; '.join(faults)}")
        self.stdout.write(f"All {files} files match the manifest, whose SHA-256 is {digest}")
