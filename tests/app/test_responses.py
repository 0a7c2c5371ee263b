import pytest

from annotator.actions import excerpts
from annotator.models import Role
from tests.app.world import count_queries, work
from tests.app.writing import ALSO, BERTH, FEE, FISH, ROWS, Desk
from tests.samples import OUTLINE

BOTH = f"{FEE} {ALSO}"


@pytest.fixture
def desk(empty):
    empty.add_outline(OUTLINE)
    empty.load(ROWS)
    for number, position, code in ((0, 1, "COST"), (0, 2, "COST"), (0, 3, "FISH"), (2, 1, "COST")):
        empty.correct(number, [code], position)
    return Desk(empty)


@pytest.fixture
def finished(desk):
    """Returns the concern about the fee."""
    concern = desk.place(BOTH, BERTH)
    desk.answer(concern)
    desk.answer(desk.place(FISH))
    desk.read_everything()
    assert desk.get("coverage/")["complete"]
    return concern


def test_neighbours_with_one_issue_form_one_excerpt_and_predictions_form_none(desk):
    work()
    found = desk.excerpts()
    assert {text: each["issue"] for text, each in found.items()} == {
        BOTH: "COST",
        BERTH: "COST",
        FISH: "FISH",
    }
    cited = [found[BOTH][name] for name in ("comment_id", "organization", "texts", "submissions")]
    assert cited == ["A", "Alder Boat Club", 1, 2]


def test_an_excerpt_is_verbatim_with_emoji_and_line_breaks(empty):
    empty.add_outline(OUTLINE)
    empty.load(
        [["id", "text"], ["A", "Boats 🚤 pay. Café  owners pay too.\n\nWho gains? Bye now."]]
    )
    for position in (2, 3):
        empty.correct(0, ["COST"], position)
    assert list(Desk(empty).excerpts()) == ["Café  owners pay too.\n\nWho gains?"]


def test_a_label_for_one_comment_only_parts_its_excerpt_from_the_copies(desk):
    desk.world.correct(1, [], 3, only_here=True)
    found = desk.excerpts()
    assert (found[BOTH]["submissions"], found[FEE]["comment_id"]) == (1, "B")


def test_like_excerpts_are_grouped_and_new_ones_are_offered_to_a_concern(desk):
    desk.world.correct(0, [], 2)
    desk.world.correct(2, ["FISH"], 2)
    desk.excerpts()
    work()
    found = desk.excerpts()
    assert found[FEE]["group"] == found[BERTH]["group"] is not None
    assert found[FISH]["group"] != found["Nothing else matters here."]["group"]
    concern = desk.place(FEE)
    work()
    assert desk.excerpts()[BERTH]["offered"] == concern


def test_recoding_keeps_what_was_placed_and_asks_about_what_is_new(desk):
    concern = desk.place(BOTH)
    desk.world.correct(0, [], 2)
    assert desk.excerpts()[FEE]["concern"] == concern
    desk.world.correct(0, ["COST"], 2)
    assert desk.excerpts()[BOTH]["concern"] == concern
    desk.world.correct(0, ["COST"], 3)
    assert desk.excerpts()[f"{BOTH} {FISH}"]["concern"] is None


def test_concerns_follow_a_merge_of_their_issues(desk):
    concern = desk.place(BERTH)
    change = {"change": "merge", "issue": "COST", "into": "NOISE"}
    desk.client.post(f"{desk.api}issues/changes/", change)
    assert desk.excerpts()[BERTH]["concern"] == concern
    assert (desk.concern(concern)["issue"], desk.concern(concern)["submissions"]) == ("NOISE", 1)


def test_splitting_and_merging_concerns_lose_no_excerpt_and_no_writing(desk):
    first = desk.place(BOTH, BERTH)
    assert (desk.concern(first)["texts"], desk.concern(first)["submissions"]) == (2, 3)
    second = desk.place(BERTH)
    desk.write(first, "The fee is lower.")
    desk.write(second, "Small boats are exempt.")
    merged = desk.client.post(f"{desk.api}concerns/{second}/merge/", {"concern": first}).json()
    assert merged["response"] == "The fee is lower.\n\nSmall boats are exempt."
    assert (merged["submissions"], len(desk.get("concerns/"))) == (3, 1)
    assert desk.place(FISH, concern=first) is None


def test_one_response_can_answer_several_concerns(desk):
    fee, fish = desk.place(BOTH), desk.place(FISH)
    desk.answer(fee)
    desk.client.post(f"{desk.api}concerns/{fish}/share/", {"concern": fee})
    assert (desk.concern(fish)["response"], desk.concern(fee)["state"]) == ("We agree.", "review")
    assert "Word each concern" in desk.update(fee, state="approved").json()["detail"]
    desk.answer(fish)
    assert desk.concern(fee)["state"] == "approved"


def test_two_writers_at_once_lose_nothing_and_a_retry_adds_nothing(desk):
    pk, writer = desk.place(BOTH), desk.world.person("writer", Role.WRITER)
    base = desk.write(pk, "We agree. It starts in May.").json()["response"]
    desk.write(pk, "We agree in part. It starts in May.")
    for _ in range(2):
        reply = desk.write(pk, "We disagree. It starts in June.", client=writer, base=base, key="k")
    assert reply.json()["response"] == "We agree in part. We disagree. It starts in June."
    versions = [event["text"] for event in desk.get(f"concerns/{pk}/history/")]
    assert "We agree in part. It starts in May." in versions


def test_only_a_supervisor_approves_and_only_what_they_saw(desk):
    pk, writer = desk.place(BOTH), desk.world.person("writer", Role.WRITER)
    desk.answer(pk)
    seen = desk.concern(pk)["revision"]
    assert desk.write(pk, "We disagree.", client=writer).json()["state"] == "review"
    assert desk.update(pk, writer, state="approved").status_code == 403
    assert desk.update(pk, state="approved", seen=seen).status_code == 409
    assert (
        desk.update(pk, writer, owner=writer.user.username).json()["owner"] == writer.user.username
    )
    assert desk.update(pk, owner=desk.world.analyst.user.username).status_code == 400
    assert desk.world.analyst.get(f"{desk.api}excerpts/").status_code == 403


def test_coverage_lists_each_kind_of_gap_and_a_prediction_is_no_reading(desk):
    desk.world.load([["id", "text", "attachments"], ["D", "See attached.", "a.pdf"]])
    desk.world.load([["id", "text"], ["E", "The rule is beyond the agency's power."]])
    flag = {"action": "flag", "kind": "substantive", "reason": "Legal"}
    desk.client.post(f"{desk.world.url}comments/4/remarks/", flag, "multipart")
    desk.place(BOTH)
    assert desk.gaps() == {"attachment": 1, "unread": 3, "flagged": 1, "excerpt": 2, "concern": 1}
    ids = [desk.excerpts()[text]["id"] for text in (FISH, BERTH)]
    desk.client.post(f"{desk.api}excerpts/set-aside/", {"excerpts": ids, "reason": "Out of scope"})
    assert "excerpt" not in desk.gaps()


def test_a_late_comment_reopens_what_it_touches_and_no_more(desk, finished):
    desk.world.load([["id", "text"], ["LATE", f"I am a pilot. {BERTH}"]])
    assert desk.gaps() == {"unread": 1, "concern": 1}
    assert desk.concern(finished)["state"] == "review"
    assert "1 more comment" in desk.get(f"concerns/{finished}/history/")[0]["what"]


def test_a_withdrawal_lowers_the_counts_and_reopens_nothing(desk, finished):
    desk.world.load([["id", "text", "withdrawn"], ["C", "", "true"]])
    assert BERTH not in desk.excerpts()
    assert (desk.concern(finished)["submissions"], desk.gaps()) == (2, {})


def test_a_sign_off_needs_a_supervisor_and_a_reason_and_lapses_with_a_late_comment(desk):
    writer, url = desk.world.person("writer", Role.WRITER), f"{desk.api}coverage/"
    body = {"kind": "excerpt", "subjects": [desk.excerpts()[BERTH]["id"]], "reason": "Repeats A."}
    assert writer.post(url, body).status_code == 403
    assert desk.client.post(url, body | {"reason": " "}).status_code == 400
    after = desk.client.post(url, body).json()
    assert (after["open"]["excerpt"], after["waived"]["excerpt"]) == (2, 1)
    desk.world.load([["id", "text"], ["LATE", BERTH]])
    assert desk.gaps()["excerpt"] == 3


def test_coverage_is_never_complete_on_stale_excerpts_or_during_an_import(
    desk, finished, monkeypatch
):
    monkeypatch.setattr(excerpts, "SENTENCES_AT_ONCE", 0)
    desk.world.correct(2, ["NOISE"], 2)
    assert not desk.get("coverage/")["complete"]
    work()
    assert desk.gaps() == {"excerpt": 1}
    desk.answer(desk.place("Nothing else matters here."))
    assert desk.get("coverage/")["complete"]
    desk.world.upload([["id", "text"], ["LATE", "A new point."]])
    assert not desk.get("coverage/")["complete"]


def test_the_pages_make_as_many_queries_with_more_excerpts(desk):
    concern, issue = desk.place(BOTH), desk.world.codebook.issues.get(code="COST").pk
    pages = ("", "responses/", "coverage/?kind=excerpt", f"issues/{issue}/", f"concerns/{concern}/")

    def queries():
        urls = [f"{desk.world.url}respond/{page}" for page in pages]
        assert {desk.client.get(url).status_code for url in urls} == {200}
        return [count_queries(lambda url=url: desk.client.get(url)) for url in urls]

    desk.world.load([["text"], *[[f"Pier {n} costs too much."] for n in range(8)]])
    for number in (3, 4):
        desk.world.correct(number, ["COST"])
    desk.place("Pier 0 costs too much.", concern=concern)
    few = queries()
    for number in range(5, 11):
        desk.world.correct(number, ["COST"])
    desk.place("Pier 2 costs too much.", "Pier 3 costs too much.", concern=concern)
    desk.place("Pier 4 costs too much.")
    assert queries() == few
