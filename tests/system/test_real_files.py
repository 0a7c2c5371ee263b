"""The counts that come with the real dockets."""

import json

import pytest

from tests.samples import read_table
from tests.shared_data import FOLDER, needs_shared_data

DOCKETS = FOLDER / "dockets"

pytestmark = needs_shared_data


def imported(site, path, docket):
    return json.loads(site.run("import", DOCKETS / path, "--docket", docket, "--json"))


@pytest.mark.parametrize(
    ("path", "docket", "comments"),
    [
        ("legacy/DOCKET_EPA-HQ-OPP-2019-0066.csv", "EPA-HQ-OPP-2019-0066", 33),
        ("api-v4/CMS-2022-0163", "CMS-2022-0163", 647),
        ("mirrulations", "FSIS-2025-0001", 1),
    ],
)
def test_each_kind_of_download_gives_its_comments(laptop, path, docket, comments):
    counts = imported(laptop, path, docket)
    assert (counts["imported"], counts["rejected"]) == (comments, 0)


def test_a_later_pull_adds_and_withdraws(laptop):
    assert imported(laptop, "bulk/cms-earlier.csv", "CMS-2025-0050")["imported"] == 488
    counts = imported(laptop, "bulk/cms-later.csv", "CMS-2025-0050")
    assert (counts["imported"], counts["updated"], counts["unchanged"]) == (494, 1, 487)
    rows = read_table(laptop.run("export", "comments", "--docket", "CMS-2025-0050"))
    assert [row["id"] for row in rows if row["status"] == "withdrawn"] == ["CMS-2025-0050-0459"]
