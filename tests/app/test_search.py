import itertools
import random
import re

import pytest
from django.db import connection

from annotator.errors import InputError
from annotator.models import Comment, Judgement, Query, Wording
from annotator.selectors.search_index import wordings_with
from annotator.selectors.search_query import forms_of, highlight, parse
from tests.app.world import count_queries, work
from tests.samples import LONG_LETTER, OUTLINE, comments

TEXTS = [
    "The fee is not fair.",
    "Fees are fair. The permit is not.",
    "Regulations hurt companies.",
    "We regulate one company.",
    "See www.example.gov/docs or write to clerk@example.gov about the cost-benefit test.",
    "Don’t raise it by 3.5% under §12(b).",
    "The CAFÉ by the река emits CO₂.",
    "Near and far, or 1 < 2 <b and x> 1.",
]
NOISE = [*"\"“”'’-−*^:(){}[]+&|!<>\\%_,.;é́İß²½😀字ि\u200d\t\n", *" " * 8]
NOISE += ["fee", "not", "NOT", "AND", "OR", "NEAR", "text:", "<->", ":*", "1e5", "%s"]


def hits(world, q="", client=None, **filters):
    reply = (client or world.analyst).get(f"{world.api}search/", {"q": q, **filters})
    assert reply.status_code == 200, reply.content
    assert reply.json()["count"] == len(reply.json()["results"])
    return reply.json()["results"]


def numbers(world, q="", **filters):
    return [hit["comment"]["number"] for hit in hits(world, q, show="comments", **filters)]


def texts(world, q="", **filters):
    return [hit["sentences"][0]["text"] for hit in hits(world, q, **filters)]


@pytest.fixture
def small(empty):
    empty.load([["id", "text"], *([f"C-{n}", text] for n, text in enumerate(TEXTS))])
    return empty


def test_words_are_stemmed_phrases_are_exact_and_no_word_is_ignored(small):
    expected = {
        "fee": [0, 1],
        "FEES fair": [0, 1],
        '"fee"': [0],
        "regulating company": [2, 3],
        "not": [0, 1],
        '"not fair"': [0],
        "“is not": [0, 1],
        '"fair not"': [],
        '"fair the permit"': [],
        "fee -permit": [0],
        'fee -"not fair"': [1],
        "-the": [2, 3, 5, 7],
        "example clerk docs": [4],
        "benefit cost-benefit": [4],
        "don't 3.5 12(b)": [5],
        "café РЕКА co₂": [6],
        "NEAR AND OR x": [7],
        "fe*": [],
        "?!": [],
        "": list(range(len(TEXTS))),
    }
    assert {q: numbers(small, q) for q in expected} == expected


def test_each_form_of_a_word_finds_the_others():
    for family in [
        "apply applies applied applying",
        "permit permits permitted permitting",
        "regulate regulating regulations regulator",
        "die dies died dying",
        "business businesses",
        "safe safely",
        "enforce enforced enforceable enforcement",
    ]:
        assert all(forms_of(word) >= set(family.split()) for word in family.split()), family


def test_a_sentence_needs_every_word_and_a_comment_may_spread_them(small):
    assert texts(small, "fair not") == [TEXTS[0]]
    spread = hits(small, "fair not", show="comments")[1]["sentences"]
    assert [sentence["text"] for sentence in spread] == ["Fees are fair.", "The permit is not."]


def test_whatever_is_typed_is_only_words(small):
    generator = random.Random(5)
    for _ in range(300):
        typed = "".join(generator.choices(NOISE, k=generator.randrange(1, 16)))
        terms = parse(typed)
        for term in terms:
            assert all(re.fullmatch(r"([^\W_]|\u0301)+", word) for word in term.words)
            assert wordings_with(small.docket, term, 9).shape == (9,)
        written = " ".join(
            "-" * t.excluded + (f'"{" ".join(t.words)}"' if t.exact else ".".join(t.words))
            for t in terms
        )
        assert parse(written) == terms
        pieces = highlight(typed, terms)
        assert "".join(piece.text for piece in pieces) == typed
        assert any(piece.marked for piece in pieces) == any(not t.excluded for t in terms)


def test_bad_input_is_explained(small):
    many = " ".join(f"w{n}" for n in range(21))
    with pytest.raises(InputError):
        parse(many)
    bad = [("q", many), ("q", "x" * 501), ("since", "soon"), ("issue", "9"), ("campaign", "9" * 30)]
    for name, value in bad:
        assert small.analyst.get(f"{small.api}search/", {name: value}).status_code == 400
        assert "errorlist" in small.analyst.get(f"{small.url}search/", {name: value}).text


def test_matches_are_marked_and_the_publics_text_stays_text(small):
    [hit] = hits(small, 'fees "not fair"')
    pieces = hit["sentences"][0]["pieces"]
    assert [piece["text"] for piece in pieces if piece["marked"]] == ["fee", "not fair"]
    for show in ("sentences", "comments"):
        page = small.analyst.get(f"{small.url}search/", {"q": "far <i>", "show": show}).text
        assert "<i>" not in page
        page = small.analyst.get(f"{small.url}search/", {"q": "far", "show": show}).text
        assert "<mark>far</mark>, or 1 &lt; 2" in page


def test_the_index_follows_updates_and_deletions(small):
    def rows(word):
        return wordings_with(small.docket, parse(word)[0], 9).nonzero()[0].tolist()

    first = Wording.objects.filter(pk=small.docket.id_of(0))
    first.update(text="Otters swim.")
    assert (rows("otter"), rows("fee")) == ([0], [1])
    first.delete()
    assert rows("otter") == []
    if connection.vendor == "sqlite":
        check = "INSERT INTO wording_search (wording_search, rank) VALUES ('integrity-check', 1)"
        connection.cursor().execute(check)


def test_a_search_stays_in_its_docket(small, new_world):
    other = new_world()
    assert numbers(other, "fee") == texts(other) == []
    other.load([["text"], ["Otters swim."]])
    assert (numbers(other, "fee"), numbers(small, "otter")) == ([], [])


def test_withdrawn_and_replaced_text_is_never_found(small):
    small.load([["id", "text", "withdrawn"], ["C-0", "", "true"], ["C-2", "Otters swim.", ""]])
    assert texts(small, "fee") == ["Fees are fair."]
    assert (numbers(small, "hurt"), numbers(small, "otter")) == ([], [2])
    assert 0 not in numbers(small, "-otter")
    # As during an import, before the concordance is rebuilt.
    Comment.objects.filter(public_id="C-1").update(status=Comment.Status.WITHDRAWN)
    assert texts(small, "fee") == numbers(small, "fee") == []


@pytest.fixture
def varied(empty):
    """Labels of every source, by two people, in comments with every kind of detail."""
    letters = [text for _, text in comments()[1:]] + [LONG_LETTER] * 3
    rows = [
        [n, text, ["Émile Trust", "Port Ltd", ""][n % 3], f"2026-03-0{n % 5 + 1}", f"D-{n % 2}"]
        for n, text in enumerate(letters)
    ]
    empty.add_outline(OUTLINE)
    empty.load([["id", "text", "organization", "posted date", "comment on document id"], *rows])
    empty.label_round()
    empty.label_round()
    empty.correct(0, ["FISH", "COST"])
    empty.correct(1, [], only_here=True)
    work()
    return empty


def every_sentence(world):
    """Each sentence with all that can be filtered on, read without the search."""
    coder = dict(Judgement.objects.values_list("pk", "user__username"))
    for comment in world.docket.comment_set.order_by("pk"):
        campaigns = world.docket.campaigns.filter(masters__variants__in=comment_variant(comment))
        for line in world.analyst.get(f"{world.api}comments/{comment.row}/").json()["sentences"]:
            yield line | {
                "comment": comment,
                "campaign": campaigns.values_list("pk", flat=True).first() or 0,
                "coder": coder.get(line["judgement"]),
            }


def comment_variant(comment):
    return [comment.copy.variant_id] if hasattr(comment, "copy") else []


def test_each_count_equals_an_independent_query_and_each_filter_only_narrows(varied):
    campaign, admin = varied.docket.campaigns.first().pk, varied.admin.user.username
    rules = {
        ("q", "sturgeon"): lambda s: "sturgeon" in s["text"].lower(),
        ("issue", "ENV"): lambda s: {"ENV", "FISH", "NOISE"} & set(s["issues"]),
        ("issue", "COST"): lambda s: "COST" in s["issues"],
        ("no_issue", True): lambda s: s["source"] and not s["issues"],
        ("source", "coded"): lambda s: s["source"] == "coded",
        ("source", "inherited"): lambda s: s["source"] == "inherited",
        ("source", "predicted"): lambda s: s["source"] == "predicted",
        ("source", "unlabelled"): lambda s: not s["source"],
        ("coder", admin): lambda s: s["coder"] == admin,
        ("campaign", campaign): lambda s: s["campaign"] == campaign,
        ("campaign", 0): lambda s: s["campaign"] == 0,
        ("organization", "éMILE"): lambda s: s["comment"].organization == "Émile Trust",
        ("document", "d-1"): lambda s: s["comment"].comment_on == "D-1",
        ("since", "2026-03-02"): lambda s: s["comment"].posted.day >= 2,
        ("until", "2026-03-02"): lambda s: s["comment"].posted.day <= 2,
    }
    sentences, alone = list(every_sentence(varied)), {}
    for chosen in [*zip(rules), *itertools.combinations(rules, 2)]:
        given = dict(chosen)
        if len(given) < len(chosen) or {"issue", "no_issue"} <= set(given):
            continue
        passing = [s for s in sentences if all(rules[rule](s) for rule in chosen)]
        found = [hit["sentences"][0]["wording"] for hit in hits(varied, **given)]
        assert sorted(found) == sorted({s["wording"] for s in passing}), given
        whole = set(numbers(varied, **given))
        if len(chosen) == 1:
            assert whole == {s["comment"].row for s in passing} != set(), given
            alone[chosen[0]] = whole
        assert {s["comment"].row for s in passing} <= whole
        assert all(whole <= alone[rule] for rule in chosen), given
    page = varied.analyst.get(f"{varied.url}search/", {"q": "sturgeon"})
    assert page.context["found"].copies == sum(map(rules["q", "sturgeon"], sentences))


def test_no_filter_betrays_a_label_that_is_to_be_given_blind(world):
    world.correct(0, ["FISH"])
    wording = world.docket.id_of(world.sentence(0)["wording"])
    Query.objects.filter(wording=wording).delete()
    Query.objects.create(
        codebook=world.codebook,
        wording_id=wording,
        comment_id=world.docket.id_of(0),
        purpose=Query.Purpose.SECOND,
        barred=world.admin.user,
        copies=3,
    )
    fish = world.codebook.issues.get(code="FISH").pk
    telling = [("source", "coded"), ("source", "inherited"), ("coder", world.admin.user.username)]
    for (name, value), show in itertools.product(
        [*telling, ("issue", "FISH")], ["sentences", "comments"]
    ):
        assert hits(world, "protect", world.admin, show=show, **{name: value})
        assert not hits(world, "protect", show=show, **{name: value})
        given = {"q": "protect", "show": show, name: fish if name == "issue" else value}
        assert not len(world.analyst.get(f"{world.url}search/", given).context["page"])
    assert hits(world, "protect")[0]["sentences"][0]["issues"] == []


@pytest.mark.parametrize("show", ["sentences", "comments"])
def test_the_number_of_queries_does_not_grow_with_the_hits(varied, show):
    for url in (f"{varied.url}search/", f"{varied.api}search/"):

        def ask(q, url=url):
            return count_queries(lambda: varied.analyst.get(url, {"q": q, "show": show}))

        ask("the")
        assert ask("finalize") == ask("the")
