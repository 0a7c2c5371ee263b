import random

import numpy as np
import pytest

from analysis import clustering
from analysis.clustering import cluster
from analysis.frames.grouping import group_requests
from analysis.frames.parser import ParserUnavailable, load_parser, parse
from analysis.frames.requests import find_requests
from analysis.frames.types import Request


@pytest.fixture(scope="module")
def asks():
    try:
        parser = load_parser()
    except ParserUnavailable as error:
        pytest.skip(str(error))
    return lambda sentence: find_requests(next(parse(parser, [sentence])))


@pytest.mark.parametrize(
    ("sentence", "speaker", "addressee", "action"),
    [
        (
            "We urge the Coast Guard to dredge the inlet.",
            "We",
            "the Coast Guard",
            "dredge the inlet",
        ),
        ("I request that you extend the deadline.", "I", "you", "extend the deadline"),
        ("I am writing to ask you to keep the ferry.", "I", "you", "keep the ferry"),
        ("We call on the agency to publish its data.", "We", "the agency", "publish its data"),
        ("I hope you will reconsider the fee.", "I", "you", "reconsider the fee"),
        ("Acme encourages EPA to simplify the form.", "Acme", "EPA", "simplify the form"),
        ("We recommend moving the buoy north.", "We", "", "moving the buoy north"),
        ("We request a public hearing.", "We", "", "a public hearing"),
        ("I ask that the ramp be kept open.", "I", "", "the ramp be kept open"),
        ("Please widen the channel.", "", "", "widen the channel"),
        ("Could you please widen the channel?", "", "", "widen the channel"),
        ("PLEASE SAVE OUR HARBOR!", "", "", "SAVE OUR HARBOR"),
        ("Keep the ramp free.", "", "", "Keep the ramp free"),
        ("The agency should study the tides.", "", "The agency", "study the tides"),
        ("The agency must study the tides.", "", "The agency", "study the tides"),
        ("I think the agency needs to study the tides.", "", "the agency", "study the tides"),
        ("Recommendation: The agency should drop the fee.", "", "The agency", "drop the fee"),
        ("The railroad should be required to pay for it.", "", "The railroad", "pay for it"),
        ("The agency should only charge visitors.", "", "The agency", "only charge visitors"),
        ("The fee should be waived for students.", "", "", "The fee should be waived for students"),
    ],
)
def test_a_request_is_found_however_it_is_put(asks, sentence, speaker, addressee, action):
    assert asks(sentence) == (Request(speaker, addressee, action, False),)


@pytest.mark.parametrize(
    "sentence",
    [
        "Please do not close the ramp.",
        "Don’t close the ramp!",
        "We urge you not to close the ramp.",
        "I ask that you not close the ramp.",
        "The agency should never close the ramp.",
        "The agency must not close the ramp, because we launch there.",
    ],
)
def test_an_ask_not_to_act_is_negated(asks, sentence):
    assert [(each.action, each.negated) for each in asks(sentence)] == [("close the ramp", True)]


def test_a_whole_clause_keeps_its_own_not(asks):
    [request] = asks("The ramp should not be closed.")
    assert (request.action, request.negated) == ("The ramp should not be closed", False)


def test_not_only_denies_nothing(asks):
    [request] = asks("The agency should not only dredge the inlet but also mark it.")
    assert not request.negated


def test_one_sentence_can_ask_for_two_things(asks):
    found = asks("Please fix the dock, and please do not raise the fee.")
    assert [(each.action, each.negated) for each in found] == [
        ("fix the dock", False),
        ("raise the fee", True),
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "I must say that the plan surprised me.",
        "You should see the traffic on Sundays.",
        "Thank you for reading.",
        "Please see attached.",
        "Please find our comments attached.",
        "Please do not hesitate to call me.",
        "Please note that I own a marina.",
        "The mayor said that the agency should close the ramp.",
        "The railroad asked the Coast Guard to close the ramp.",
        "The Coast Guard requests comments on the schedule.",
        'The sign reads "Please keep off the dock."',
        "I do not think the agency should close the ramp.",
        "We are not asking you to close the ramp.",
        "Last year I asked the agency to fix the dock.",
        "Why should the agency close the ramp?",
        "If the agency should close the ramp, we would move.",
        "Boats must wait an hour for the tide.",
        "It should be noted that the tide is strong.",
        "The dock should have been repaired years ago.",
        "Imagine a summer with no ferry.",
        "I want to sail on weekends.",
    ],
)
def test_what_only_looks_like_a_request_is_none(asks, sentence):
    assert asks(sentence) == ()


def test_any_run_of_cues_gives_verbatim_requests(asks):
    chance = random.Random(0)
    cues = """I we you please do not to that should must need needs urge ask call on for be have
    recommend the agency keep close it only and , . ( " : against required""".split()  # noqa: SIM905
    for _ in range(250):
        sentence = " ".join(chance.choices(cues, k=chance.randint(1, 8)))
        for request in asks(sentence):
            assert request.action
            assert all(part in sentence for part in request[:3])


def groups_if_all_alike(actions, negated=None):
    count = len(actions)
    vectors = np.tile(np.float32([1, 0]), (count, 1))
    return group_requests(actions, negated or [False] * count, [1] * count, vectors).tolist()


@pytest.mark.parametrize(
    "actions",
    [
        ("approve the permit", "deny the permit"),
        ("raise the limit", "lower the limit"),
        ("keep the ramp open", "keep the ramp closed"),
        ("the ramp should be closed", "the ramp shouldn't be closed"),
        ("open it for 15 minutes", "open it for forty-five minutes"),
        ("ferries should have priority over barges", "barges should have priority over ferries"),
    ],
)
def test_opposite_requests_never_share_a_group(actions):
    assert groups_if_all_alike(actions) == [0, 1]


def test_a_neutral_request_does_not_join_opposites():
    groups = groups_if_all_alike(["review the limit", "raise the limit", "lower the limit"])
    assert groups[1] != groups[2]


def test_a_negated_request_is_apart_from_the_plain_one():
    assert groups_if_all_alike(["close it"] * 3, [False, True, False]) == [0, 1, 0]


def test_without_vectors_requests_are_grouped_by_their_words():
    actions = ["Dredge the inlet", "dredging this inlet", "publish the data", "", "?"]
    assert group_requests(actions, [False] * 5, [1, 9, 1, 1, 1], None).tolist() == [1, 1, 2, 3, 4]


def test_no_requests_make_no_groups():
    assert group_requests([], [], [], None).tolist() == []
    assert cluster(np.empty((0, 4)), [], 0.5).tolist() == []


def at_angles(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def test_the_most_central_member_represents_a_cluster():
    assert cluster(at_angles(0, 10, 20, 90), [1, 1, 1, 0], 0.9).tolist() == [1, 1, 1, 3]


def test_clusters_do_not_chain():
    groups = cluster(at_angles(*range(0, 100, 10)), [1] * 10, 0.9)
    assert groups[0] != groups[-1]


def test_planted_clusters_are_found_across_cells(monkeypatch):
    monkeypatch.setattr(clustering, "LARGEST_CELL", 200)
    chance = np.random.default_rng(0)
    planted = chance.integers(40, size=1500)
    vectors = chance.normal(size=(40, 64))[planted] + chance.normal(0, 0.2, (1500, 64))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    groups = cluster(vectors, chance.integers(1, 9, 1500), 0.8)
    assert (planted[groups] == planted).all()
    assert (groups[groups] == groups).all()
    assert len(set(groups)) == 40
