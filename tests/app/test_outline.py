import pytest

from annotator.actions.people import grant_role
from annotator.models import Role
from tests.app.world import work
from tests.samples import OUTLINE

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


def test_an_issue_moves_among_its_siblings_with_those_under_it(world):
    for code, action in (("ENV", "down"), ("NOISE", "up"), ("NOISE", "up")):
        url = f"{world.url}outline/{world.codebook.issues.get(code=code).pk}/reorder/"
        world.admin.post(url, {"action": action}, "multipart")
    assert [code for code, _ in outline(world)] == ["COST", "ENV", "NOISE", "FISH"]


def test_an_exported_outline_can_be_uploaded_to_another_docket(world, new_world, tmp_path):
    other, path = new_world(), tmp_path / "issues.csv"
    path.write_bytes(b"".join(world.admin.get(f"{world.api}exports/issues.csv").streaming_content))
    with path.open("rb") as file:
        other.admin.post(f"{other.url}outline/", {"action": "upload", "file": file}, "multipart")
    assert [list(row.values()) for row in other.export("issues")] == OUTLINE[1:]


def test_an_outline_is_copied_only_from_a_docket_that_one_can_read(world, new_world):
    other, form = new_world(), {"action": "copy", "docket": world.docket.public_id}
    other.admin.post(f"{other.url}outline/", form, "multipart")
    assert not outline(other)
    grant_role(None, other.admin.user.username, Role.ANALYST, world.docket)
    other.admin.post(f"{other.url}outline/", form, "multipart")
    assert other.export("issues") == world.export("issues")
