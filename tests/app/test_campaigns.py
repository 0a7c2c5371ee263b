import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.differences import compare
from annotator.models import Campaign, Variant, Wording
from tests.app.world import count_queries
from tests.samples import LONG_LETTER, OUTLINE

OTHER_LETTER = (
    "Please withdraw this costly proposal at once. Barges carry our harvest to market every fall. "
    "A six week shutdown would push that grain onto crowded county roads. "
    "No study shows that transponders make anybody safer. Start again, and listen to working crews."
)
STORY = "My grandfather fished these shoals for forty years."
NEGATED = "I do not support the proposed limits on the river."


def signed(text, ward):
    return f"Dear Administrator,\n\n{text}\n\nSincerely,\nA Resident of Ward {ward}"


@pytest.fixture
def world(empty):
    texts = {f"A{ward}": LONG_LETTER for ward in "ABCDE"} | {
        f"B{ward}": OTHER_LETTER for ward in "ABC"
    }
    texts["story"] = f"{STORY} {LONG_LETTER}"
    texts["not"] = LONG_LETTER.replace("I support", "I do not support")
    texts["own"] = "Nobody has asked the ferry crews what they think about any of this."
    rows = [[key, signed(text, key[-1].upper())] for key, text in texts.items()]
    empty.add_outline(OUTLINE)
    empty.load([["id", "text"], *rows, *([f"S{n}", "See attached file(s)"] for n in range(30))])
    return empty


def grouped(world):
    return {
        r["id"]: (r["campaign"], r["added_text"]) for r in world.export("comments") if r["campaign"]
    }


def change(world, name_now, **form):
    url = f"{world.url}campaigns/{Campaign.objects.get(name=name_now).pk}/change/"
    return world.admin.post(url, form, "multipart", follow=True)


def variant_with(text):
    row = Wording.objects.get(text=text).row
    return next(variant.pk for variant in Variant.objects.all() if row in variant.added)


def test_copies_are_grouped_with_only_what_the_sender_wrote(world):
    assert grouped(world) == {
        **{f"A{ward}": ("Campaign 1", "") for ward in "ABCDE"},
        **{f"B{ward}": ("Campaign 2", "") for ward in "ABC"},
        "story": ("Campaign 1", STORY),
        "not": ("Campaign 1", NEGATED),
    }
    first = world.admin.get(f"{world.api}campaigns/").json()["results"][0]
    assert (first["comments"], first["unedited"], first["with_additions"]) == (7, 5, 2)
    page = world.analyst.get(f"{world.url}campaigns/{first['id']}/")
    assert [version.comment.public_id for version in page.context["versions"]] == ["story", "not"]
    assert "I <ins>do not</ins> support" in page.text


def test_an_inserted_not_inherits_nothing(world):
    world.correct(0, ["FISH"], position=2)
    assert world.labels_of(NEGATED)[0][1] == "predicted"


def test_late_changed_and_withdrawn_comments_find_their_place(world):
    header = ["id", "text", "withdrawn"]
    late = [
        ["late", f"{OTHER_LETTER} {STORY}", ""],
        ["AA", OTHER_LETTER, ""],
        ["story", "", "true"],
    ]
    world.load([header, *late, ["AB", "I have changed my mind entirely.", ""]])
    found = grouped(world)
    assert (found["late"], found["AA"]) == (("Campaign 2", STORY), ("Campaign 2", ""))
    assert not {"story", "AB"} & found.keys()
    listed = world.admin.get(f"{world.api}campaigns/").json()["results"]
    assert {c["name"]: c["comments"] for c in listed} == {"Campaign 1": 4, "Campaign 2": 5}
    assert STORY not in world.admin.get(f"{world.url}campaigns/{listed[1]['id']}/").text


def test_a_name_and_a_merge_survive_the_next_import_and_can_be_undone(world):
    assert (
        "Another campaign" in change(world, "Campaign 1", action="rename", name="Campaign 2").text
    )
    change(world, "Campaign 1", action="rename", name="River letters")
    merged = Campaign.objects.get(name="Campaign 2").masters.get()
    change(world, "Campaign 2", action="merge", into=Campaign.objects.get(name="River letters").pk)
    world.load([["id", "text"], ["late", f"{OTHER_LETTER} {STORY}"]])
    found = grouped(world)
    assert (found["BA"], found["late"]) == (("River letters", ""), ("River letters", STORY))
    change(world, "River letters", master=merged.pk)
    assert grouped(world)["late"] == ("Campaign 2", STORY)


def test_a_split_survives_the_next_import(world):
    change(world, "Campaign 1", action="split", variants=[variant_with(NEGATED)])
    change(world, "Campaign 1", action="release", variants=[variant_with(STORY)])
    again = [
        ["not2", LONG_LETTER.replace("I support", "I do not support")],
        ["story2", f"{STORY} {LONG_LETTER}"],
    ]
    world.load([["id", "text"], *again, ["plain", LONG_LETTER]])
    found = grouped(world)
    assert found["not"] == found["not2"] == ("Campaign 3", "")
    assert found["plain"] == ("Campaign 1", "")
    assert not {"story", "story2"} & found.keys()


def test_only_a_supervisor_changes_campaigns(world):
    url = f"{world.url}campaigns/{Campaign.objects.first().pk}/change/"
    assert (
        world.analyst.post(url, {"action": "rename", "name": "Mine"}, "multipart").status_code
        == 403
    )


def test_query_counts_do_not_grow_with_a_campaign(world):
    urls = [
        f"{world.url}campaigns/",
        f"{world.url}campaigns/{Campaign.objects.get(name='Campaign 1').pk}/",
    ]
    before = [count_queries(lambda url=url: world.admin.get(url)) for url in urls]
    world.load(
        [["text"], *([f"{LONG_LETTER} I have rowed here for {n} years."] for n in range(60))]
    )
    assert [count_queries(lambda url=url: world.admin.get(url)) for url in urls] == before


@given(st.lists(st.integers(0, 6), unique=True), st.lists(st.integers(0, 9), unique=True))
def test_a_diff_shows_every_word_of_the_letter_in_order(master, letter):
    texts = {n: f"The river rises {n} feet." if n % 2 else f"Word{n}." for n in range(10)}
    pieces = compare(master, letter, set(letter) - set(master), texts)
    shown = " ".join(piece.text for piece in pieces if piece.kind in ("same", "added", "kept"))
    assert shown == " ".join(texts[n] for n in letter)
