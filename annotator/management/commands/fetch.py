import os
import time
from argparse import ArgumentParser
from importlib.metadata import version
from typing import Any

import httpx
from tqdm import tqdm

from annotator.errors import InputError
from annotator.management.base import DocketsiftCommand, find_docket
from annotator.management.fetching import Fetch, find_or_create_docket, locked_spool
from annotator.management.reporting import report_imports
from annotator.remote.api import KEY_VARIABLE, Api
from annotator.remote.web import Web

PROBLEMS_SHOWN = 10


class Command(DocketsiftCommand):
    help = f"Top a docket up from regulations.gov, with the API key in {KEY_VARIABLE}."
    stealth_options = ("transport", "sleep")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("docket", metavar="DOCKET", help="its ID on regulations.gov")
        parser.add_argument(
            "--attachments", action="store_true", help="also download the missing attachments"
        )
        parser.add_argument(
            "--attachments-only", action="store_true", help="download only those; needs no key"
        )
        parser.add_argument("--json", action="store_true", help="print the counts as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        headers = {"User-Agent": f"docketsift/{version('docketsift')}"}
        with httpx.Client(transport=options.get("transport"), headers=headers) as client:
            self._fetch(Web(client, self._say, options.get("sleep", time.sleep)), options)

    def _fetch(self, web: Web, options: dict[str, Any]) -> None:
        api = None if options["attachments_only"] else Api(web, os.environ)
        if api:
            public_id, title = api.docket(options["docket"].strip())
            docket = find_or_create_docket(public_id, title)
        else:
            docket = find_docket(options["docket"])
        with locked_spool(docket) as spool:
            fetch = Fetch(docket, spool)
            try:
                if api:
                    fetch.comments(api, public_id)
                if options["attachments"] or not api:
                    fetch.attachments(web)
            finally:
                self._report(fetch, options["json"])
        if fetch.problems:
            raise InputError("Some comments were not fetched. The next run asks for them again.")
        if not (fetch.imports or fetch.failed_downloads or options["json"]):
            self.stdout.write("Nothing new.")

    def _report(self, fetch: Fetch, as_json: bool) -> None:
        report_imports(self.stdout, fetch.imports, as_json)
        for problem in fetch.problems[:PROBLEMS_SHOWN]:
            self._say(problem)
        if len(fetch.problems) > PROBLEMS_SHOWN:
            self._say(f"And {len(fetch.problems) - PROBLEMS_SHOWN:,} more.")
        if fetch.failed_downloads:
            self._say(
                f"Attachments not downloaded: {fetch.failed_downloads:,}. "
                "The admin's queue gives each reason."
            )

    def _say(self, line: str) -> None:
        with tqdm.external_write_mode():
            self.stderr.write(line, style_func=str)
