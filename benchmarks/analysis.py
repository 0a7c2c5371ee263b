"""Times a docket from its import until every tree, stance and frame is there.

python -m benchmarks.analysis comments.csv --docket ID --proposal FILE
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.site import Site, wait_for


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--docket", required=True)
    parser.add_argument("--proposal", type=Path, required=True)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        proposal = args.proposal.absolute()
        site.run("import", args.file.absolute(), "--docket", args.docket, "--proposal", proposal)
        client, api = site.client("analyst"), f"/api/dockets/{args.docket}/"
        began = time.perf_counter()
        site.start()

        def reached(stage: str) -> bool:
            sums = client.get(f"{api}opinions/").json()
            return bool(sums["texts"] and sums[stage] == sums["texts"])

        for what, done in (
            ("Embedded", lambda: not client.get(f"{api}status/").json()["busy"]),
            ("Trees and stances", lambda: reached("analysed")),
            ("Frames", lambda: reached("framed")),
        ):
            wait_for(done, 3600, pause=1)
            print(f"{what:<20}{time.perf_counter() - began:>6.0f} s", flush=True)


if __name__ == "__main__":
    main()
