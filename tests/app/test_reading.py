"""The issue tree, corrections and exports."""

import random
import re
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from annotator.actions.labels import standing
from annotator.models import Judgement
from tests.app.world import count_queries, work
from tests.samples import comments

STURGEON = "Protect the sturgeon."


def test_one_label_covers_every_copy_and_says_which_was_coded(world):
    world.correct(1, ["FISH", "COST"])
    sources = ["inherited", "coded", "inherited"]
    assert world.labels_of(STURGEON) == [("FISH;COST", source) for source in sources]


def test_one_copy_can_differ_until_all_are_recoded_from_there(world):
    world.correct(0, ["FISH"])
    world.correct(2, [], only_here=True)
    assert world.labels_of(STURGEON) == [("FISH", "coded"), ("FISH", "inherited"), ("", "coded")]
    world.correct(2, ["COST"])
    assert [issues for issues, _ in world.labels_of(STURGEON)] == ["COST"] * 3


def test_a_correction_survives_retraining(world):
    world.correct(0, ["NOISE"])
    world.label_round()
    work()
    assert world.labels_of(STURGEON)[0] == ("NOISE", "coded")


def test_a_correction_from_a_stale_page_is_a_conflict(world):
    world.correct(0, ["NOISE"])
    assert world.correct(1, ["COST"], seen=None).status_code == 409


def test_only_predictions_have_a_confidence_and_signatures_have_nothing(world):
    world.correct(0, [])
    rows = world.export("sentences")
    assert all((row["source"] == "predicted") == bool(row["confidence"]) for row in rows)
    assert {row["source"] for row in rows if "Sincerely" in row["text"]} == {""}
    assert {row["comment_id"] for row in rows} == {row[0] for row in comments()[1:]}


def test_counts_and_lists_agree_with_the_export(world):
    draw = random.Random(0)
    world.load([["id", "text"], ["TWICE", f"{STURGEON} {STURGEON} Horns sound at the dam."]])
    world.label_round()
    for number in [0, 1, 66, 2, 1, *draw.sample(range(60), 12)]:
        issues = draw.sample(["ENV", "FISH", "NOISE", "COST"], draw.randint(0, 2))
        assert world.correct(number, issues, only_here=draw.random() < 0.5).status_code == 200
    work()
    expected, wordings = Counter(), {}
    for row in world.export("sentences"):
        codes = set(row["issues"].split(";"))
        for code in codes | ({"ENV"} if codes & {"FISH", "NOISE"} else set()):
            expected[code, row["source"]] += 1
            wordings.setdefault((code, row["source"]), set()).add(row["text"])
    ids = {"": 0, **dict(world.codebook.issues.values_list("code", "pk"))}
    issues = {issue["code"]: issue for issue in world.admin.get(f"{world.api}issues/").json()}
    for code, pk in ids.items():
        for source in ("coded", "inherited", "predicted"):
            page = world.admin.get(f"{world.url}issues/{pk}/?source={source}").context
            assert dict(page["tabs"])[source] == expected[code, source]
            assert not code or issues[code][source] == expected[code, source]
            assert {card.verdict.result.source for card in page["cards"]} <= {source}
            if not page["page"].has_other_pages():
                assert {c.passage.text for c in page["cards"]} == wordings.get(
                    (code, source), set()
                )


def test_a_listed_sentence_links_to_its_place_in_the_comment(world):
    world.correct(1, ["COST"], position=2)
    pk = world.codebook.issues.get(code="COST").pk
    link, anchor = re.search(
        r'href="([^"]+)#(s\d+)"', world.admin.get(f"{world.url}issues/{pk}/").text
    ).groups()
    assert re.search(rf'id="{anchor}".*?data-text>(.*?)<', world.admin.get(link).text, re.S)[1] == (
        "The fee is too high."
    )


def test_the_publics_text_stays_text_in_pages_and_spreadsheets(world):
    world.load([["id", "text", "name"], ["=1+1", "@SUM(A1) <script>x</script>", "<img src=x>"]])
    row = world.export("comments")[-1]
    assert (row["id"], row["text"]) == ("'=1+1", "'@SUM(A1) <script>x</script>")
    for page in ("comments/66/", "comments/?q=<img"):
        html = world.admin.get(world.url + page).text
        assert "&lt;script&gt;x" in html
        assert "<img src=x" not in html


def test_query_counts_do_not_grow_with_the_docket(world):
    pk = world.codebook.issues.get(code="COST").pk
    pages = ["", "label/", "issues/", f"issues/{pk}/?source=predicted", "comments/", "comments/0/"]
    urls = [world.url + page for page in pages] + [f"{world.api}comments/", "/"]

    def counts():
        for url in urls:
            assert world.admin.get(url).status_code == 200
        return [count_queries(lambda url=url: world.admin.get(url)) for url in urls]

    before = counts()
    world.load([["text"], *([f"Fee number {n} is too high."] for n in range(300))])
    world.label_round()
    work()
    assert counts() == before


@given(
    st.lists(st.tuples(st.sampled_from(["query", "second", "correction"]), st.integers(0, 2))),
    st.randoms(),
)
def test_the_standing_judgements_are_one_per_target_in_any_order(answers, draw):
    judgements = [
        Judgement(pk=pk, purpose=purpose, comment_id=place, only_here=place > 0, issues=[])
        for pk, (purpose, place) in enumerate(answers, 1)
    ]
    found = standing(judgements)
    assert sorted(j.comment_id for j in found) == sorted({place for _, place in answers})
    corrected = {place for purpose, place in answers if purpose == "correction"}
    assert {j.comment_id for j in found if j.purpose == "correction"} == corrected
    draw.shuffle(judgements)
    assert standing(judgements) == found
