from benchmarks.live_loop import Analyst
from tests.samples import DEMO, read_table

DOCKET = "DEMO-2027-0001"


def import_demo(site):
    site.run("import", DEMO / "comments.csv", "--docket", DOCKET, "--issues", DEMO / "issues.csv")


def coded(site, docket=DOCKET):
    """The issues of each sentence that a person has coded."""
    rows = read_table(site.run("export", "sentences", "--docket", docket))
    return {" ".join(r["text"].split()): r["issues"] for r in rows if r["source"] == "coded"}


def label_a_round(site):
    analyst = Analyst(site.client("looper"), DOCKET)
    labels, first = analyst.status()["labelled"], analyst.lease()
    for query in first["queries"]:
        analyst.answer(query)
    analyst.wait_for_ranking(labels + 10)
    assert analyst.lease()["round"] > first["round"]
    assert len(coded(site)) == labels + 10
