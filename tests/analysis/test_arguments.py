import random
from zlib import crc32

import numpy as np
import pytest

from analysis.arguments.clauses import clauses
from analysis.arguments.editing import sides
from analysis.arguments.roots import MOST_ROOTS
from analysis.arguments.trees import TreeBuilder
from analysis.arguments.types import Letter, Link, Role

PROPOSAL = "The Port proposes to end the evening ferry to the island and to raise fares."
LETTER = """
Re: Changes to the island ferry
The Island Traders Association appreciates the opportunity to comment.|We are a guild.
I. Evening Service
Half of our staff live on the mainland.|They finish work after eight.|See 46 C.F.R. § 12.4.
Without a late boat they could not get home.|We urge the Port to keep the evening ferry.
1 Harbor Institute, Island Labor Survey 14 (2019).|The survey covered two summers.
II. Freight Charges
Freight charges have doubled in five years.|Groceries cost a third more here than in town.
The Port should freeze freight charges until an audit is complete.
https://example.org/audit.pdf
Please do not hesitate to contact us with any questions.
"""


def letter(text):
    """A line is a paragraph, and | parts its sentences."""
    lines = [line.split("|") for line in text.strip().split("\n")]
    paragraphs = [number for number, line in enumerate(lines) for _ in line]
    return Letter([sentence for line in lines for sentence in line], paragraphs, None)


def units(text, proposal=PROPOSAL):
    """Each unit's text, role, parent's text and link."""
    source = letter(text)
    tree = TreeBuilder(proposal, None).build(source)
    texts = [s[start:end] for s in source.sentences for start, end in clauses(s)]
    return [
        (words, unit.role, None if unit.parent is None else texts[unit.parent], unit.link)
        for words, unit in zip(texts, tree, strict=True)
    ]


def having(role, text, proposal=PROPOSAL):
    return [words for words, own, _, _ in units(text, proposal) if own is role]


@pytest.mark.parametrize(
    "proposal", ["", PROPOSAL, f"{PROPOSAL} Section 4 applies. " * 3000], ids=len
)
@pytest.mark.parametrize(
    "claim",
    ["I oppose the new timetable.", "Please keep the evening ferry.", "Fares should not go up."],
)
def test_the_position_or_request_is_the_root_wherever_it_stands(claim, proposal):
    others = ["I am a nurse on the island.", "My shift ends at nine.", "There is no bridge."]
    for at in range(4):
        text = "|".join([*others[:at], claim, *others[at:], "Thank you for listening."])
        assert having(Role.ROOT, text, proposal) == [claim]


def test_two_positions_are_two_roots():
    text = "We support the higher fares.|The boats need repair.|We oppose ending the evening ferry."
    assert len(having(Role.ROOT, text)) == 2


def test_a_claim_said_again_is_a_restatement():
    text = "Please keep the evening ferry.|My shift ends at nine.|Keep the evening ferry running."
    assert len(having(Role.ROOT, text)) == 1
    assert [role for _, role, _, link in units(text) if link is Link.RESTATE] == [Role.SUBROOT]


def test_a_bare_position_restates_the_full_one():
    text = "We are against the cuts to the evening ferry.|Nurses need it.|We are against this."
    assert len(having(Role.ROOT, text)) == 1


def test_a_question_copied_from_the_notice_is_no_root():
    text = "(1) Should the evening ferry be ended?\nNo.\nThe cuts would strand our nurses."
    assert "(1) Should the evening ferry be ended?" not in having(Role.ROOT, text)


def test_a_concession_opposes_its_main_clause():
    concession, _ = units("Although the boats lose money, I oppose the cuts.")
    assert concession[1:] == (Role.SUBROOT, "I oppose the cuts.", Link.OPPOSE)


def test_a_point_granted_and_then_rebutted_counts_for_the_other_side():
    text = "I oppose the cuts.|I understand that fuel is dear.|But nurses have to get home."
    tree = TreeBuilder(PROPOSAL, None).build(letter(text))
    assert sides(tree) == [(0, False), (0, True), (0, False)]


def test_each_section_of_a_letter_hangs_from_its_own_request():
    source = letter(LETTER)
    tree = TreeBuilder(PROPOSAL, None).build(source)
    roots = {
        source.sentences[at][:12]: source.sentences[root][:8]
        for at, (root, _) in enumerate(sides(tree))
        if root is not None
    }
    assert roots == {
        **dict.fromkeys(
            ["Half of our ", "They finish ", "Without a la", "We urge the "], "We urge "
        ),
        **dict.fromkeys(["Freight char", "Groceries co", "The Port sho"], "The Port"),
    }


def test_a_heading_that_asks_is_a_claim():
    heading = "III. The Port Should Publish Its Accounts"
    assert heading in having(Role.ROOT, f"{LETTER}{heading}\nNobody has seen them since 2015.")


@pytest.mark.parametrize(
    "sentence",
    [
        "I am a nurse and I have seen patients stranded overnight.",
        "Thank you for the hearing, but nobody could get to it.",
        "NO MORE CUTS",
        "15 Minutes is too short for loading.",
    ],
)
def test_a_point_is_not_set_aside_for_its_looks(sentence):
    assert having(Role.ASIDE, f"Keep the ferry running.\n{sentence}\nWe depend on it.") == []


def test_nothing_but_asides_has_no_root():
    assert having(Role.ASIDE, "Thank you for the opportunity to comment.|12345") == [
        "Thank you for the opportunity to comment.",
        "12345",
    ]
    assert TreeBuilder("", None).build(Letter([], [], None)) == []


def test_a_letter_of_many_requests_is_no_flood_of_roots():
    text = "\n".join(f"We urge the Port to repair pier{n} and ramp{n}." for n in range(300))
    assert 1 < len(having(Role.ROOT, text)) <= MOST_ROOTS


def vector_of(sentence):
    vector = np.random.default_rng(crc32(sentence.encode())).normal(size=384)
    return (vector / np.linalg.norm(vector)).astype(np.float32)


@pytest.mark.parametrize("with_vectors", [False, True])
def test_any_letter_gives_the_same_three_level_tree_of_all_its_clauses(with_vectors):
    pool = [
        *letter(LETTER).sentences,
        *["Although it is slow, the boat is safe.", "I oppose it, even if it saves money."],
        *["Admittedly it is dear.", "But we pay.", "• late boats;", "No!", "?", "渡轮", "the of"],
    ]
    chance = random.Random(0)
    builder = TreeBuilder(PROPOSAL, vector_of(PROPOSAL) if with_vectors else None)
    for _ in range(80):
        sentences = chance.choices(pool, k=chance.choice([1, 2, 3, 8, 40]))
        paragraphs = np.cumsum([chance.random() < 0.4 for _ in sentences]).tolist()
        vectors = np.array([vector_of(s) for s in sentences]) if with_vectors else None
        source = Letter(sentences, paragraphs, vectors)
        tree = builder.build(source)
        assert tree == builder.build(source)
        assert [unit[:2] for unit in tree] == [
            (at, n) for at, sentence in enumerate(sentences) for n in range(len(clauses(sentence)))
        ]
        for unit in tree:
            above = None if unit.parent is None else tree[unit.parent].role
            assert above is {Role.SUBROOT: Role.ROOT, Role.LEAF: Role.SUBROOT}.get(unit.role)
            assert (unit.link is None) == (above is None)
            assert 0 <= unit.score <= 1
            assert {type(unit.parent), type(unit.score)} <= {int, float, type(None)}
