import pytest

from tests.app.world import work

HEADER = ["code", "name", "parent"]


def outline(world):
    return [(i["code"], i["parent"]) for i in world.admin.get(f"{world.api}issues/").json()]


def test_a_typed_outline_adds_under_the_issues_that_are_there(world):
    form = {"action": "type", "text": "Cost\n  Permits: The yearly fee.\nSafety\n  Wakes"}
    world.admin.post(f"{world.url}outline/", form, "multipart")
    assert outline(world)[3:] == [("COST", ""), ("COST.1", "COST"), ("1", ""), ("1.1", "1")]


def test_renaming_and_moving_an_issue_keeps_its_labels(world):
    world.correct(0, ["FISH"])
    world.add_outline([HEADER, ["fish", "Fisheries", "COST"]])
    work()
    assert ("FISH", "COST") in outline(world)
    assert world.labels_of("Protect the sturgeon.")[0] == ("FISH", "coded")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["A", "a", "B"], ["B", "b", "A"]], "circle"),
        ([["A", "a", "NOWHERE"]], "not in the outline"),
        ([["A", "a", ""], ["a", "other", ""]], "Two issues"),
        ([["A;B", "a", ""]], "semicolon"),
        ([["A", "a", "FISH"], ["B", "b", "A"], ["C", "c", "B"]], "levels deep"),
    ],
)
def test_a_bad_outline_is_refused_whole(world, rows, cause):
    before = outline(world)
    assert cause in world.add_outline([HEADER, *rows]).json()["detail"]
    assert outline(world) == before


def test_only_an_issue_that_nobody_has_used_can_be_deleted(world):
    world.correct(0, ["FISH"])
    for issue in world.codebook.issues.filter(code__in=["FISH", "NOISE"]):
        form = {"action": "delete", "name": issue.name}
        world.admin.post(f"{world.url}outline/{issue.pk}/", form, "multipart")
    assert [code for code, _ in outline(world)] == ["ENV", "FISH", "COST"]
    assert not any("NOISE" in query["suggestions"] for query in world.lease())
    # What was predicted as the deleted issue must not pass for "no issue".
    stale = world.labels_of("Engines are loud at the lock.")
    assert stale == [("", "")]
