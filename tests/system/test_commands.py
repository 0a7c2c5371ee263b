import json

from tests.samples import OUTLINE, comments, read_table, write_table


def test_import_and_export_need_no_server(site):
    rows = write_table(site.folder / "comments.csv", comments())
    issues = write_table(site.folder / "issues.csv", OUTLINE)
    counts = json.loads(site.run("import", rows, "--docket", "D-1", "--issues", issues, "--json"))
    assert counts == dict(rows=66, imported=66, updated=0, unchanged=0, skipped=0, rejected=0)
    assert "predicted" in site.run("export", "sentences", "--docket", "D-1")
    site.run("export", "comments", "--docket", "D-1", "--out", "out.csv")
    exported = read_table((site.folder / "out.csv").read_text(encoding="utf-8"))
    assert [[row["id"], row["text"]] for row in exported] == comments()[1:]


def test_bad_input_gets_one_line_and_leaves_no_docket_behind(laptop):
    rows = write_table(laptop.folder / "comments.csv", comments())
    for arguments, cause in [
        (["import", "absent.csv", "--docket", "D-1"], "absent.csv"),
        (["import", rows, "--docket", "no/slash"], "docket ID"),
        (["import", rows, "--docket", "D-1", "--issues", rows], "needs a column"),
        (["export", "comments", "--docket", "D-1"], "no docket D-1"),
        (["user", "add", "two words", "--role", "analyst"], "valid username"),
        (["user", "add", "one", "--role", "chief"], "invalid choice"),
    ]:
        done = laptop.attempt(*arguments)
        [line] = done.stderr.splitlines()
        assert done.returncode
        assert cause in line
