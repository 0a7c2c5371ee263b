"""Stances from cue phrases and tone, with no pretrained model."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.arguments.types import Letter, Link, Role, Unit
from analysis.frames.types import Element, Frame, Reading
from analysis.opinions.paper import PaperReader
from analysis.opinions.proposal import Aim, Proposal
from analysis.opinions.reader import OpinionReader
from analysis.opinions.report import nested
from analysis.opinions.types import CLAIM_STANCES, Stance, overall

TERMINAL = "The agency proposes to approve the Gull Point gas terminal."
REFUGE = "Reduce the Elk Ridge refuge and open the land to mining."
SOOT = "Limit soot emissions from cement kilns by a trading system."


def argument(*sentences, roots=1):
    """The first sentences are roots, and the rest support the first."""
    tree = [
        Unit(at, 0, Role.ROOT, None, None, 0.9)
        if at < roots
        else Unit(at, 0, Role.SUBROOT, 0, Link.SUPPORT, 0.1)
        for at in range(len(sentences))
    ]
    return [Letter(sentences, [0] * len(sentences), None)], [tree]


def claims(proposal, *sentences, roots=1, judge=None):
    [priors] = OpinionReader(Proposal(proposal), judge).priors(*argument(*sentences, roots=roots))
    return [(CLAIM_STANCES[row.argmax()], row.max()) for row in priors]


@pytest.mark.parametrize(
    ("proposal", "claim", "stance"),
    [
        (TERMINAL, "I wholeheartedly support this project.", "support"),
        (TERMINAL, "We don’t support this project.", "oppose"),
        (TERMINAL, "I have no objection to the permit.", "support"),
        (TERMINAL, "The application should not be approved.", "oppose"),
        (TERMINAL, "DENY THE PERMIT", "oppose"),
        (TERMINAL, "What a terrible idea.", "oppose"),
        (TERMINAL, "I am for clean power, but not here.", "oppose"),
        (TERMINAL, "I support the No Action alternative.", "oppose"),
        (SOOT, "I support the recommendation by the science panel for a lower limit.", "oppose"),
        (SOOT, "These limits are too lenient.", "oppose"),
        (SOOT, "Please protect our children from soot.", "support"),
        (REFUGE, "Please protect our wild places.", "oppose"),
        (REFUGE, "I support the refuge.", "oppose"),
        (REFUGE, "I support shrinking the refuge.", "support"),
        (REFUGE, "I oppose opening the land to mining.", "oppose"),
        (REFUGE, "Please cancel this plan.", "oppose"),
        (TERMINAL, "Kindly extend the comment period by sixty days.", "propose"),
        (TERMINAL, "The county should fund a new ferry.", "propose"),
        (TERMINAL, "The dock was built in 1926.", "unclear"),
        (TERMINAL, "When does the meeting start?", "unclear"),
        ("", "I oppose this rule.", "oppose"),
    ],
)
def test_a_claim_is_read_against_its_proposal(proposal, claim, stance):
    assert overall(claims(proposal, claim)) == stance


def test_a_bland_claim_takes_the_side_of_its_comment():
    bland = "Think of the town."
    assert overall(claims(TERMINAL, bland, "This plan would be a disaster.")) == "oppose"
    assert overall(claims(TERMINAL, bland, "This plan would be wonderful.")) == "support"


def test_claims_on_both_sides_make_a_comment_mixed():
    found = claims(SOOT, "I support the trading limit.", "The schedule is too lax.", roots=2)
    assert [stance for stance, _ in found] == ["support", "oppose"]
    assert overall(found) == "mixed"


def test_an_idea_beside_a_verdict_stays_an_idea():
    found = claims(TERMINAL, "I oppose this plan.", "I suggest a bicycle path.", roots=2)
    assert [stance for stance, _ in found] == ["oppose", "propose"]
    assert overall(found) == "oppose"


def test_a_doubtful_claim_does_not_make_a_comment_mixed():
    assert overall([(Stance.SUPPORT, 0.55), (Stance.OPPOSE, 0.9)]) == "oppose"
    assert overall([]) == "unclear"


def test_an_outright_verdict_is_surer_than_a_hint():
    [(_, outright)] = claims(TERMINAL, "I oppose this project.")
    [(_, hint)] = claims(TERMINAL, "I worry about the gulls.")
    assert outright > 0.9 > hint


def test_entailment_decides_where_words_do_not():
    for verdict, stance in (([0.98, 0.01, 0.01], "oppose"), ([0.01, 0.98, 0.01], "support")):
        found = claims(TERMINAL, "I want a change.", judge=lambda _, v=verdict: np.array([v]))
        assert overall(found) == stance


def test_a_long_letter_costs_one_short_premise():
    asked = []

    def judge(pairs):
        asked.extend(pairs)
        return np.full((len(pairs), 3), 1 / 3)

    claims(TERMINAL, "Deny the permit.", *["The tide runs fast off the point."] * 500, judge=judge)
    [(premise, _)] = asked
    assert "Deny the permit." in premise and len(premise) < 400


@given(st.text(max_size=200), st.text(min_size=1, max_size=200))
def test_any_text_gets_probabilities(proposal, claim):
    [priors] = OpinionReader(Proposal(proposal), None).priors(*argument(claim))
    assert priors.min() > 0 and priors.sum() == pytest.approx(1)


def test_the_gist_of_a_notice_is_what_its_summary_proposes():
    notice = Proposal(
        "DEPARTMENT OF HARBORS\n33 CFR Part 9\n\nSUMMARY: Traffic has fallen since 1990. The Harbor"
        " Office (HO) is proposing to close the\nGull Point lifeboat station (Station 4). We invite"
        " your comments on this proposed rule, which are welcome by post.\n\nDATES: By May 1.\n\n"
        + "We propose to allow nothing else. "
        * 20_000
    )
    assert (notice.gist, notice.aim) == ("close the Gull Point lifeboat station.", Aim.CUT)


@pytest.mark.parametrize(
    ("verb", "negated", "thing", "stance"),
    [
        ("harm", False, "terminal", "oppose"),
        ("agree", False, "terminal", "support"),
        ("agree", True, "terminal", "oppose"),
        ("xyz", False, "dangerous terrible terminal", "oppose"),
        ("xyz", False, "great benefit", "propose"),
        ("xyz", False, "xyz", "unclear"),
    ],
)
def test_the_papers_rules_cross_polarity_with_topic(verb, negated, thing, stance):
    frame = Frame("Any", verb, 0, 0, negated, (Element("Theme", 0, len(thing)),))
    reader = PaperReader(Proposal(TERMINAL), lambda _: [Reading((frame,), ())])
    [priors] = reader.priors(*argument(thing))
    assert CLAIM_STANCES[priors.argmax()] == stance


def test_nesting_follows_parents_and_leaves_out_asides():
    tree = [
        Unit(0, 0, Role.ASIDE, None, None, 0),
        Unit(1, 0, Role.LEAF, 2, Link.OPPOSE, 0),
        Unit(2, 0, Role.SUBROOT, 3, Link.SUPPORT, 0),
        Unit(3, 0, Role.ROOT, None, None, 1),
    ]
    leaf = {"at": 1, "link": "oppose", "children": []}
    assert nested(tree, lambda at: {"at": at}) == [
        {"at": 3, "children": [{"at": 2, "link": "support", "children": [leaf]}]}
    ]
