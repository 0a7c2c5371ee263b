"""The `docketsift` command."""

import argparse
import io
import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

COMMANDS = {
    "serve": "run the web application",
    "worker": "run background jobs",
    "import": "create a docket or add comments to it",
    "fetch": "top a docket up from regulations.gov",
    "export": "write the response to comments, a table or the record",
    "verify": "check a record package against its manifest",
    "analyze": "print what the comments in a file argue",
    "models": "fetch the language models, or take them from a folder",
    "simulate": "replay a labelled corpus through the learner",
    "backup": "write the whole installation to one file",
    "restore": "fill an empty installation from a backup",
    "user": "add a person, or make a sign-in link",
}


def manage() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotator.site.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        execute_from_command_line(["docketsift", *sys.argv[1:]])
    except OSError as error:  # The settings could not use the data folder.
        sys.exit(str(error))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="docketsift", description="Sort public comments by issue."
    )
    parser.add_argument("--version", action="version", version=version("docketsift"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(sys.argv[1:2] or ["--help"])
    manage()
