"""The list of dockets, and a docket's home: its stages, and what each role is told to do next."""

from annotator.models import Role
from tests.app.world import analyse_all, count_queries
from tests.app.writing import ALSO, FEE, ROWS, Desk
from tests.samples import OUTLINE, comments


def steps(world, client):
    return [step.page for step in client.get(world.url).context["steps"]]


def done(world):
    return [stage.name for stage in world.admin.get(world.url).context["stages"] if stage.done]


def test_each_role_is_led_from_an_empty_docket_to_the_final_document(empty):
    world, desk, writer = empty, Desk(empty), empty.person("writer", Role.WRITER)
    assert (steps(world, world.admin), steps(world, writer), done(world)) == (["imports"], [""], [])
    world.load(ROWS)
    assert (steps(world, world.admin), steps(world, world.analyst)) == (["outline"], ["reading"])
    world.add_outline(OUTLINE)
    assert steps(world, world.analyst) == ["label", "reading"]
    assert steps(world, writer) == ["issues"]
    assert done(world) == ["Import", "Outline"]

    for position in (1, 2):
        world.correct(0, ["COST"], position)
    assert steps(world, writer) == ["respond"]
    assert not world.docket.excerpts.exists(), "The home page must not make excerpts."
    concern = desk.place(f"{FEE} {ALSO}")
    assert steps(world, writer) == ["responses"]
    desk.write(concern, "Commenters raised a point.", "statement")
    desk.write(concern, "We agree.")
    desk.update(concern, state="review")
    assert steps(world, world.admin)[0] == "responses"
    assert steps(world, writer) == ["issues"]

    desk.answer(concern)
    desk.read_everything()
    analyse_all()
    assert steps(world, writer) == ["coverage"]
    assert done(world) == ["Import", "Outline", "Read", "Opinions", "Respond"]
    for final in ({}, {"final": "on"}):
        world.admin.post(
            f"{world.url}respond/documents/", {"file": "response.html", **final}, "multipart"
        )
        assert ("Final document" in done(world)) == bool(final)
    assert "1 of 1 concerns answered" in writer.get("/").text


def test_the_home_links_only_to_what_the_role_may_open(world):
    text = world.analyst.get(world.url).text
    assert f"{world.url}reading/" in text
    assert not any(f"{world.url}{page}/" in text for page in ("imports", "outline", "respond"))


def test_the_homes_queries_do_not_grow_with_the_docket(world):
    def queries():
        world.admin.get(world.url)
        return count_queries(lambda: world.admin.get(world.url))

    before = queries()
    world.load([comments()[0], *([f"N-{n}", f"Remark {n} is about the fee."] for n in range(60))])
    assert queries() == before


def test_the_subtopic_outline_speaks_of_subtopics(world):
    assert (
        "Type or paste subtopics" in world.admin.get(f"{world.url}outline/?codebook=subtopics").text
    )
