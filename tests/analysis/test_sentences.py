import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import sentences
from analysis.boundaries import LONGEST_SENTENCE
from analysis.sentences import Kind, Splitter, fold

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def split(text):
    return [text[s.start : s.end] for s in Splitter().split(text)]


def of_kind(kind, text):
    return [text[s.start : s.end] for s in Splitter().split(text) if s.kind is kind]


def paragraphs(text):
    return [s.paragraph for s in Splitter().split(text)]


def assert_splits_at_bars(marked):
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def assert_invariants(text):
    found = Splitter().split(text)
    at, paragraph = 0, -1
    for sentence in found:
        words = text[sentence.start : sentence.end]
        assert sentence.start >= at and not text[at : sentence.start].strip()
        assert words == words.strip() and 0 < len(words) <= LONGEST_SENTENCE
        assert sentence.key == fold(words)
        assert sentence.paragraph in (max(paragraph, 0), paragraph + 1)
        at, paragraph = sentence.end, sentence.paragraph
    assert not text[at:].strip()


@pytest.mark.parametrize(
    "text",
    [
        "The limit in 40 C.F.R. § 63.2 is too low.",
        "The U.S. Coast Guard has said so since Jan. 5.",
        "Earlier work (Study et al. 2019, p. 4) found 3.5 times as much.",
        "See https://example.org/a.Html?x=1 or write to Front.Desk@example.org today.",
        "This concerns Docket No. ABC-2027-0001 only.",
        "It opens at 7 p.m. on weekdays, e.g. Monday.",
        "See State v. Harbor Co., 12 F. Supp. 2d 34 (D. Md. 1998), cert. denied.",
        "It appeared at 88 Fed. Reg. 1234 under Pub. L. No. 117-58.",
        "The J. Q. Public Bridge crosses the St. Lucie River.",
        "We ask that you (1) delay it, (2) study it, and (3) report.",
        "The wait (an hour! I timed it.) is too long.",
        '"Why now?" they asked.',
        "I waited... and waited.",
    ],
)
def test_punctuation_inside_a_sentence_does_not_end_it(text):
    assert split(text) == [text]


@pytest.mark.parametrize(
    "marked",
    [
        "I work in the U.S. |The rule affects me.",
        "We sell bait, ice, etc. |Boaters buy them.",
        "I say no. |We all do.",
        "Fix the bridge.|The wait is long.",
        "it is slow. |it is old. |fix it",
        "Stop!!! |why now?|Nobody asked.",
        "I give up... |Nobody listens.",
        "THIS IS WRONG. |DO NOT DO IT.|WE OBJECT.",
        'They said "soon." |It has been years.',
        "Costs rose.12 |Wages fell.[3] |Both matter.",
        "I love the river! 🚤 |Keep it open.",
        "这座桥太旧了。|请修理。",
    ],
)
def test_sentences_end_however_people_type_them(marked):
    assert_splits_at_bars(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "My reasons:\n|1. Cost is high\n|2. Waits are long.\n|(a) At night\n|iv. By day",
        "My reasons: |1. Cost is high. |2. Waits are long.",
        "We need\n|- more openings\n|- shorter waits",
        "• More openings |• Shorter waits",
        "1.\nCost is high.\n|2.\nWaits are long.",
    ],
)
def test_a_list_marker_stays_with_its_item(marked):
    assert_splits_at_bars(marked)


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", range(45, 100, 9))
def test_hard_wrapping_changes_no_sentence(width, line_break):
    prose = [
        "Our marina has served the boaters of the North Fork since the old bridge was built.",
        "The Coast Guard should keep the schedule in 33 C.F.R. § 117.5 as it stands today.",
        "Any longer wait would send our customers to other towns along the coast.",
    ]
    text = line_break.join(textwrap.wrap(" ".join(prose), width))
    assert [" ".join(sentence.split()) for sentence in split(text)] == prose
    assert set(paragraphs(text)) == {0}


def test_a_sentence_runs_past_a_page_break():
    text = "Our marina has served the boaters of this river for\n\nthirty years."
    assert split(text) == [text]


def test_a_line_that_really_ends_ends_its_paragraph():
    text = "Effects on Marinas\nWe will lose trade. It is certain.\nJobs will go\n\n\nAct now."
    assert paragraphs(text) == [0, 1, 1, 2, 3]


def test_a_run_on_is_cut_at_a_clause():
    found = split("the bridge is down again, and we sit in the sun for an hour " * 50)
    assert len(found) > 2
    assert all(sentence.endswith("again,") for sentence in found[:-1])


@pytest.mark.parametrize("unit", [".", ". ", " ", "\n", "a", "a\n", "(", "1. ", "e\u0301", "Hi,\n"])
def test_a_huge_cell_of_one_thing_is_covered(unit):
    assert_invariants(unit * 20_000)


def test_a_letter_is_parted_into_its_courtesies_and_its_body():
    top = ["March 3, 2027", "Harbor Office", "100 Example Street", "Dear Administrator:"]
    body = ["Re: I oppose this rule", "The wait is too long.", "P.S. Fix the lights."]
    bottom = ["Sincerely,", "A Resident", "Anytown, FL 00000", "202-555-0100"]
    text = "\n".join([*top[:3], "", body[0], "", top[3], body[1], "", *bottom, "", body[2]])
    assert of_kind(Kind.GREETING, text) == top
    assert of_kind(Kind.BODY, text) == body
    assert of_kind(Kind.SIGNATURE, text) == bottom


@pytest.mark.parametrize(
    "greeting", ["Dear Sir or Madam,", "To whom it may concern:", "Hello,", "Dear Mr. Secretary."]
)
@pytest.mark.parametrize("first", ["I object.", "Congress, in its wisdom, said no."])
def test_a_salutation_is_parted_from_the_sentence_it_runs_into(greeting, first):
    text = f"{greeting} {first}"
    assert (of_kind(Kind.GREETING, text), of_kind(Kind.BODY, text)) == ([greeting], [first])


@pytest.mark.parametrize(
    "ending",
    ["\nThank you,\nA Resident", "\n\nSent from my iPhone", " Regards, A Resident", " Thanks."],
)
def test_a_closing_is_no_part_of_the_body(ending):
    assert of_kind(Kind.BODY, f"The wait is too long.{ending}") == ["The wait is too long."]


@pytest.mark.parametrize("closing", ["\n", "\n\n", "\n\nThank you,\n"])
@pytest.mark.parametrize("signer", ["A boater, Port Sorrel", "A small business owner, Anytown"])
def test_a_role_and_a_place_on_the_last_line_are_a_signature(closing, signer):
    assert of_kind(Kind.BODY, f"The wait is long.{closing}{signer}") == ["The wait is long."]


@pytest.mark.parametrize(
    "line", ["A disaster, Port Sorrel", "A reminder, Mr Secretary", "A mistake, Anytown"]
)
def test_a_verdict_on_the_last_line_is_body(line):
    assert line in of_kind(Kind.BODY, f"The wait is long.\n\n{line}")


def test_a_leading_bullet_makes_no_new_wording():
    assert fold("•This is slow.") == fold("• This is slow.") == fold("This is slow.")
    assert fold("•") == "•"


def test_a_letter_appended_after_a_signature_keeps_its_body():
    text = "It is slow.\n\nSincerely,\nA Resident\n\nEconomic Effects\n\nDear Sir,\n\nTrade fell."
    assert of_kind(Kind.BODY, text) == ["It is slow.", "Economic Effects", "Trade fell."]


@pytest.mark.parametrize(
    "text", ["See attached file(s)", "Please see our attached comments.", "Attached", "-----", "👍"]
)
def test_a_pointer_or_a_sentence_without_words_is_a_stub(text):
    assert of_kind(Kind.STUB, text) == [text]


@pytest.mark.parametrize(
    "substance",
    [
        "Thank you for protecting the manatees.",
        "Respectfully, I disagree.",
        "Sincerely hope you reconsider",
        "Best Rule Ever",
        "Keep Our Harbor Open",
        "MANDATES VIOLATE BASIC FREEDOM",
        "Unacceptable.",
        "totally unacceptable.",
        "DEAR AGENCY CHILDREN DESERVE BETTER",
        "To the people who live here, this matters.",
        "We are attached to Lake Superior.",
        "The attached study shows that waits doubled.",
        "Please see the attached letter of opposition.",
    ],
)
@pytest.mark.parametrize("layout", ["{}", "{}\n\nDear Sir,\nAct now.", "Act now.\nThank you,\n{}"])
def test_substance_is_never_taken_for_a_courtesy(substance, layout):
    assert substance in of_kind(Kind.BODY, layout.format(substance))


@pytest.mark.parametrize("text", ["Thank you!", "A Resident", "Hello"])
def test_a_one_line_comment_is_body(text):
    assert of_kind(Kind.BODY, text) == [text]


def test_typography_makes_no_new_wording():
    assert fold("\ufeffDon’t  CLOSE\r\nthe “cafe\u0301” of\u00adﬁce\u200d") == fold(
        'don\'t close the "café" office'
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [("10² m", "102 m"), ("Close it.", "Close it?"), ("-5", "5"), ("año", "ano"), ("1.5", "15")],
)
def test_a_change_of_meaning_makes_a_new_wording(one, other):
    assert fold(one) != fold(other)


FRAGMENTS = [
    *'.!?…,:()"”•-\n\r\t \xa0\u2028\x1c\u200b\u200d\u0301🚤。',
    *["\n\n", "\r\n", ". ", " . . .", "1.", "2)", "a.", "[1]", "U.S.", "No.", "The", "bridge"],
    *["Dear Sir", "Hello", "To:", "Sincerely,", "Thank you", "A Resident", "see attached"],
    "We have waited at this bridge for most of the",
]
texts = st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)


@seeded
@given(texts)
def test_sentences_are_ordered_trimmed_and_cover_the_text(text):
    assert_invariants(text)


@seeded
@given(st.lists(texts, max_size=4), st.sampled_from([300, 1_000_000]))
def test_results_do_not_depend_on_the_cache(parts, capacity):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sentences, "CACHED_CHARACTERS", capacity)
        splitter = Splitter()
        for text in [*parts, "\n\n".join(parts), "\n\n".join(reversed(parts)), *parts]:
            assert splitter.split(text) == Splitter().split(text)


@seeded
@given(texts)
def test_a_key_is_stable_under_folding_and_unicode_form(text):
    assert fold(fold(text)) == fold(text) == fold(unicodedata.normalize("NFD", text))
