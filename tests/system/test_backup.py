import json
import zipfile

from benchmarks.site import Site
from tests.samples import comments, write_table


def tables(path):
    """Without the spelling of JSON fields, which PostgreSQL changes."""

    def parsed(value):
        return json.loads(value) if isinstance(value, str) and value[:1] in ("[", "{") else value

    with zipfile.ZipFile(path) as archive:
        return {
            name: [list(map(parsed, json.loads(line))) for line in archive.read(name).splitlines()]
            for name in archive.namelist()
            if name.startswith("tables/")
        }


def test_an_installation_moves_to_postgresql_and_back(server, tmp_path):
    rows = write_table(tmp_path / "comments.csv", comments())
    there, back = tmp_path / "there.zip", tmp_path / "back.zip"
    first, last = (Site(tmp_path / name, encoder="off") for name in ("first", "last"))
    first.folder.mkdir(), last.folder.mkdir()
    first.run("import", rows, "--docket", "D-1")
    first.run("backup", there)
    server.run("restore", there)
    server.run("backup", back)
    last.run("restore", back)

    assert tables(there) == tables(back)
    # An export adds a row to the audit log, and so needs the sequences to be right.
    exports = {site.run("export", "sentences", "--docket", "D-1") for site in (first, server, last)}
    assert len(exports) == 1
