import random

import pytest

from analysis.frames.labeller import WEIGHTS, Labeller
from analysis.frames.parser import ParserUnavailable, load_parser
from analysis.frames.reader import FrameReader
from analysis.frames.types import Reading


@pytest.fixture(scope="module")
def reader():
    try:
        return FrameReader(load_parser())
    except ParserUnavailable as error:
        pytest.skip(str(error))


def frames_of(reader, sentence):
    return {frame.lemma: frame for frame in reader.read([sentence])[0].frames}


def roles_of(reader, sentence, lemma):
    frame = frames_of(reader, sentence)[lemma]
    return frame.name, {role: sentence[start:end] for role, start, end in frame.elements}


def test_a_verb_gets_its_frame_and_roles(reader):
    assert roles_of(reader, "We asked the agency to publish the data.", "ask") == (
        "Request",
        {"Speaker": "We", "Addressee": "the agency", "Message": "to publish the data"},
    )


def test_roles_follow_the_meaning_in_the_passive(reader):
    assert roles_of(reader, "The dock was built by the county.", "build") == (
        "Building",
        {"Created_entity": "The dock", "Agent": "by the county"},
    )


def test_the_context_chooses_between_a_verbs_frames(reader):
    assert frames_of(reader, "She asked why the ferry was late.")["ask"].name == "Questioning"
    assert frames_of(reader, "We ask that the ferry run later.")["ask"].name == "Request"


def test_every_main_verb_has_a_frame_and_no_auxiliary_has(reader):
    sentence = "The county has decided to build a dock and remove the rusted crane."
    assert list(frames_of(reader, sentence)) == ["decide", "build", "remove"]


@pytest.mark.parametrize(
    "sentence", ["They gerrymandered the harbor.", "The harbor is lovely.", "Traffic backs up."]
)
def test_a_verb_that_framenet_lacks_gets_no_frame(reader, sentence):
    assert frames_of(reader, sentence) == {}


def test_a_verb_of_motion_keeps_its_plain_sense_before_a_path(reader):
    assert frames_of(reader, "Small boats go under the span.")["go"].name == "Motion"


def test_a_relative_pronoun_gives_way_to_its_noun(reader):
    _, roles = roles_of(reader, "I thank the crew who built the dock.", "build")
    assert roles["Agent"] == "the crew"


@pytest.mark.parametrize(
    ("sentence", "negated"),
    [
        ("We support the plan.", False),
        ("We don’t support the plan.", True),
        ("Nobody supports the plan.", True),
        ("We no longer support the plan.", True),
        ("We do not like or support the plan.", True),
        ("We not only support the plan, we love it.", False),
    ],
)
def test_a_frame_knows_whether_its_verb_is_negated(reader, sentence, negated):
    assert frames_of(reader, sentence)["support"].negated is negated


def test_offsets_count_code_points_whatever_the_spacing(reader):
    sentence = "🚤  The county\r\n  built\ta dock."
    frame = frames_of(reader, sentence)["build"]
    assert sentence[frame.start : frame.end] == "built"


def test_nothing_is_read_in_nothing(reader):
    assert reader.read([]) == []
    assert reader.read(["", " \n"]) == [Reading((), ())] * 2


def test_any_text_gives_ordered_spans_inside_it(reader):
    chance = random.Random(0)
    pieces = ["We ", "urge ", "built ", "the dock ", "to ", "and ", "not ", "STOP ", "İß", "``"]
    pieces += ["\ud800", "😀", "\x00", "\n", "(", ", ", ".", "“", "\u200b"]
    texts = ["".join(chance.choices(pieces, k=chance.randint(0, 25))) for _ in range(150)]
    texts += ["!?" * 1000, "x" * 2000, "build and " * 5000, "İSTANBUL BUILT IT"]
    for text, reading in zip(texts, reader.read(texts), strict=True):
        for frame in reading.frames:
            spans = sorted([(frame.start, frame.end), *(each[1:] for each in frame.elements)])
            ends = [0, *(end for span in spans for end in span), len(text)]
            assert ends == sorted(ends)


def test_a_folder_without_the_model_is_refused(tmp_path):
    with pytest.raises(ParserUnavailable, match=tmp_path.name):
        load_parser(tmp_path)


def test_the_weights_are_small_and_need_no_pickle():
    assert WEIGHTS.stat().st_size < 16_000_000
    assert "Request" in Labeller.load().features.lexicon.units["ask"]
