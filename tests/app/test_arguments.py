import pytest

from analysis.frames.parser import ParserUnavailable
from annotator.jobs import analyse
from annotator.models import Job, Role, Tree
from tests.app.world import analyse_all, count_queries, work

CLAIM = "I strongly oppose the proposed mooring fee."
CONCESSION = "Although the harbor needs money, the fee would ruin the fishing fleet."
COST = "Our costs have doubled and we would have to lay off workers."
AGAINST = f"Dear Commissioner,\n\n{CLAIM} {CONCESSION} {COST}"
FOR = "I fully support the proposed mooring fee. It will pay for dredging the channel."
ASK = "We urge the Commission to publish the dredging schedule."
ROWS = [
    ["id", "text", "organization"],
    ["A", AGAINST + "\n\nSincerely,\nA. Sender", ""],
    ["B", AGAINST + "\n\nSincerely,\nB. Sender", "City of Alder Bay"],
    ["C", FOR, "Alder Pilots Association"],
    ["D", ASK, "N/A"],
    ["E", "See attached.", ""],
]


@pytest.fixture
def imported(empty):
    empty.admin.patch(empty.api, {"proposal": "Charge a mooring fee in the harbor."})
    empty.add_outline([["code", "name"], ["JOBS", "Jobs"], ["DREDGE", "Dredging"]])
    empty.load(ROWS)
    return empty


@pytest.fixture
def analysed(imported):
    analyse_all()
    return imported


def argument(world, number, client=None, **query):
    return (client or world.admin).get(f"{world.api}comments/{number}/argument/", query).json()


def units(nodes):
    return {node["text"]: node for top in nodes for node in (top, *units(top["children"]).values())}


def change(world, number, text, client=None, fresh=False, **given):
    now = argument(world, number, client, fresh=fresh)
    unit = (units(now["roots"]) | {aside["text"]: aside for aside in now["asides"]})[text]
    body = {"unit": unit["unit"], "role": unit["role"], "seen": now["checksum"], "fresh": fresh}
    return (client or world.analyst).post(f"{world.api}comments/{number}/argument/", body | given)


def sums(world, by):
    rows = world.admin.get(f"{world.api}opinions/", {"by": by}).json()["rows"]
    cells = ((row, cell) for row in rows for cell in row["cells"] if cell["texts"])
    return {(r["code"], c["stance"]): (c["texts"], c["submissions"]) for r, c in cells}


def test_a_docket_with_no_labels_gets_trees_stances_and_subtopics(analysed):
    found = argument(analysed, 0)
    assert (found["pending"], found["stance"], found["stance_source"]) == (
        False,
        "oppose",
        "predicted",
    )
    assert found["roots"][0]["text"] == CLAIM
    every = units(found["roots"])
    [concession] = [unit for text, unit in every.items() if text.startswith("Although")]
    assert concession["link"] == "oppose"
    assert "ECON" in every[COST]["subtopics"]
    assert {unit["source"] for unit in every.values()} == {"predicted"}
    assert argument(analysed, 2)["stance"] == "support"


def test_copies_share_one_analysis_and_are_counted_beside_distinct_texts(analysed):
    assert Tree.objects.count() == 3
    assert argument(analysed, 0) == argument(analysed, 1)
    assert sums(analysed, "all")["", "oppose"] == (1, 2)
    by_sender = sums(analysed, "commenter")
    assert by_sender["individual", "oppose"] == by_sender["government", "oppose"] == (1, 1)
    assert by_sender["organization", "support"] == (1, 1)
    stances = {row["id"]: row["stance"] for row in analysed.export("comments")}
    assert [stances[name] for name in "ABCE"] == ["oppose", "oppose", "support", ""]


def test_a_reason_linked_by_oppose_counts_for_the_other_side(analysed):
    for number, positions in enumerate([(2, 3, 4), (), (1, 2), (1,)]):
        for position in positions:
            analysed.correct(number, ["JOBS"] if (number, position) == (0, 4) else [], position)
    change(analysed, 0, COST, role="subroot", link="support")
    analyse_all()
    assert sums(analysed, "issue") == {("JOBS", "oppose"): (1, 2)}
    change(analysed, 0, COST, link="oppose")
    analyse_all()
    assert sums(analysed, "issue") == {("JOBS", "support"): (1, 2)}
    cell = {"by": "issue", "key": analysed.codebook.issues.get(code="JOBS").pk, "side": "support"}
    quoted = analysed.admin.get(f"{analysed.api}opinions/quotations/", cell).json()["results"]
    assert [(each["text"], each["comment_id"]) for each in quoted] == [(COST, "A")]
    assert COST in analysed.admin.get(f"{analysed.url}opinions/quotations/", cell).text


def test_corrections_outlast_a_new_analysis(analysed):
    assert change(analysed, 0, COST, role="root", stance="propose").status_code == 200
    before = Tree.objects.order_by("pk").last().basis
    analysed.admin.patch(analysed.api, {"proposal": "Abolish the mooring fee."})
    analyse_all()
    assert Tree.objects.order_by("pk").last().basis != before
    root = units(argument(analysed, 1)["roots"])[COST]
    assert (root["role"], root["source"]) == ("root", "coded")
    assert (root["stance"], root["stance_source"]) == ("propose", "inherited")
    [row] = [row for row in analysed.export("arguments") if row["text"] == COST]
    assert (row["tree_source"], row["stance"], row["submissions"]) == ("coded", "propose", "2")
    assert COST in analysed.admin.get(f"{analysed.url}opinions/ideas/").text


def test_a_stale_or_impossible_change_is_refused(analysed):
    seen = argument(analysed, 0)["checksum"]
    change(analysed, 0, COST, role="aside")
    assert change(analysed, 0, CLAIM, seen=seen).status_code == 409
    assert change(analysed, 0, CLAIM, role="subroot", parent=0).status_code == 400
    assert change(analysed, 0, CLAIM, unit=99).status_code == 400


def test_two_readers_give_the_papers_agreement_and_the_second_sees_only_the_model(analysed):
    second, url = analysed.person("second"), f"{analysed.api}agreement/trees/"
    assert analysed.admin.get(url).json()["levels"][0]["f_measure"] is None
    drafted = argument(analysed, 0)["roots"]
    change(analysed, 0, COST, role="root", stance="propose")
    fresh = argument(analysed, 0, second, fresh=True)
    assert [root["text"] for root in fresh["roots"]] == [root["text"] for root in drafted]
    body = {"seen": fresh["checksum"], "fresh": True}
    second.post(f"{analysed.api}comments/0/argument/confirm/", body)
    found = analysed.admin.get(url).json()
    roots, n = found["levels"][0], len(drafted)
    assert (found["texts"], roots["first"], roots["second"], roots["matches"]) == (1, n + 1, n, n)
    assert units(argument(analysed, 0)["roots"])[COST]["role"] == "root"
    assert "n = 1 text" in analysed.admin.get(f"{analysed.url}team/trees/").text


def test_stance_is_a_codebook_of_main_claims_in_the_live_loop(analysed):
    queries = analysed.analyst.post(f"{analysed.api}queries/?codebook=stance").json()["queries"]
    roots = {row["text"] for row in analysed.export("arguments") if row["role"] == "root"}
    assert all(any(root in query["text"] for root in roots) for query in queries)
    [query] = [query for query in queries if query["text"].startswith("I fully support")]
    assert analysed.answer(query, ["support", "oppose"]).status_code == 400
    assert analysed.answer(query, ["oppose"]).status_code == 200
    analyse_all()
    assert argument(analysed, 2)["stance"] == "oppose"
    assert sums(analysed, "commenter")["organization", "oppose"] == (1, 1)
    assert analysed.status()["labelled"] == 0


def test_subtopics_can_be_edited_and_stances_cannot(analysed):
    added = {"issues": [{"code": "SAFE", "name": "Safety"}]}
    reply = analysed.admin.post(f"{analysed.api}issues/?codebook=subtopics", added)
    assert len(reply.json()) == 10
    assert analysed.admin.post(f"{analysed.api}issues/?codebook=stance", added).status_code == 400
    analyse_all()
    assert ("ECON", "oppose") in sums(analysed, "subtopic")
    assert len(analysed.admin.get(f"{analysed.api}issues/").json()) == 2


def test_a_comment_that_is_opened_is_analysed_before_the_others(imported):
    work(Job.Kind.TEXTS)
    assert argument(imported, 2)["pending"]
    work(Job.Kind.TREE)
    assert argument(imported, 2)["stance"] == "support"
    assert Tree.objects.exclude(basis="").count() == 1


def test_requests_and_frames_are_merged_and_withdrawn_text_leaves_them(analysed):
    [asked] = analysed.admin.get(f"{analysed.api}requests/").json()["results"]
    assert (asked["speakers"], asked["addressees"]) == (["We"], ["the Commission"])
    assert "publish the dredging schedule" in asked["action"]
    assert any("urge" in row["verbs"] for row in analysed.export("frames"))
    page = analysed.admin.get(f"{analysed.url}opinions/request/", {"action": asked["action"]})
    assert ASK in page.text
    analysed.load([["id", "text", "withdrawn"], ["D", "", "true"]])
    analyse_all()
    for what in ("requests", "frames", "arguments"):
        assert "dredging schedule" not in str(analysed.export(what))
    assert sum(texts for texts, _ in sums(analysed, "all").values()) == 2


def test_without_the_parser_the_frames_page_says_what_to_run(imported, monkeypatch):
    def missing():
        raise ParserUnavailable("No model.")

    monkeypatch.setattr(analyse, "frame_reader", missing)
    analyse_all()
    assert "docketsift models" in imported.admin.get(f"{imported.url}opinions/frames/").text
    assert argument(imported, 0)["stance"] == "oppose"
    assert not argument(imported, 0)["pending"]


def test_the_papers_rules_can_be_chosen(analysed):
    url, before = f"{analysed.url}opinions/method/", Tree.objects.first().units
    assert analysed.person("w", Role.WRITER).post(url, {}, "multipart").status_code == 403
    analysed.admin.post(url, {"method": "paper"}, "multipart")
    analyse_all()
    assert bytes(Tree.objects.first().units) != bytes(before)
    assert argument(analysed, 0)["stance"] == "oppose"


def test_the_opinion_pages_make_as_many_queries_in_a_larger_docket(analysed):
    pages = ("opinions/", "opinions/ideas/", "opinions/requests/", "comments/0/argument/")

    def queries():
        for page in pages:
            analysed.admin.get(analysed.url + page)
        return [count_queries(lambda p=p: analysed.admin.get(analysed.url + p)) for p in pages]

    change(analysed, 0, COST, role="root", stance="propose")
    analyse_all()
    small = queries()
    analysed.load([["id", "text"], *[[f"N{n}", f"Please build pier {n}."] for n in range(30)]])
    analyse_all()
    assert queries() == small


def test_a_correction_teaches_the_other_texts_that_have_the_sentence(analysed):
    analysed.load([["id", "text"], ["F", f"The harbor is my home. {COST} Please drop the fee."]])
    analyse_all()
    assert units(argument(analysed, 5)["roots"])[COST]["role"] != "root"
    change(analysed, 0, COST, role="root")
    analyse_all()
    taught = units(argument(analysed, 5)["roots"])[COST]
    assert (taught["role"], taught["source"]) == ("root", "predicted")


def test_an_installation_can_analyse_only_what_is_opened(imported, settings):
    settings.ANALYSE_ALL = False
    analyse_all()
    assert not Tree.objects.exclude(basis="").exists()
    argument(imported, 2)
    analyse_all()
    assert sums(imported, "all") == {("", "support"): (1, 1)}
