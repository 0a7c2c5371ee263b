import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.campaigns import added_wordings, find_campaigns
from analysis.sentences import Kind, Splitter

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)

FORM = [
    "I am writing to ask that the ferry keep its winter timetable.",
    "Do not cancel the early crossing, which nurses and bakers rely on.",
    "A fare of $1.50 already covers the fuel for every trip.",
    "The nearest bridge adds forty miles to a journey across the sound.",
    "Please hold a hearing on the island before you decide anything.",
]
LETTER = " ".join(FORM)
SHORT = " ".join(FORM[:2])
QUESTIONS = (
    "How often do you cross the sound in the winter months? "
    "Which of the present crossings would you miss the most, and why? "
    "What other route would you take if the ferry did not run at all? "
    "Would you pay a higher fare to keep the present timetable?"
)


def prose(seed, sentences):
    """Sentences that share no phrase with those of any other seed."""
    draw = random.Random(seed)
    return [
        " ".join("".join(draw.choices("bdeklmnortu", k=6)) for _ in range(12)).capitalize() + "."
        for _ in range(sentences)
    ]


def story(seed, sentences):
    return " ".join(prose(seed, sentences))


class Docket:
    def __init__(self, texts, known=()):
        self.wordings, self._numbers = [], {}
        masters = [self.read(text) for text in known]
        letters = [self.read(text) for text in texts]
        counts = Counter(letters)
        found = find_campaigns(list(counts), list(counts.values()), self.wordings, masters)
        by_letter = dict(zip(counts, found.assignments, strict=True))
        assignments = [by_letter[letter] for letter in letters]
        self.masters = [self.text(master) for master in found.masters]
        self.campaigns = [a and a.campaign for a in assignments]
        self.added = [a and self.text(a.added) for a in assignments]

    def read(self, text):
        body = [s for s in Splitter().split(text) if s.kind is Kind.BODY]
        for sentence in body:
            if self._numbers.setdefault(sentence.key, len(self.wordings)) == len(self.wordings):
                self.wordings.append(text[sentence.start : sentence.end])
        return tuple(self._numbers[sentence.key] for sentence in body)

    def text(self, letter):
        return " ".join(self.wordings[n] for n in letter)


def added(letter, master=LETTER):
    docket = Docket([])
    return docket.text(added_wordings(docket.read(master), docket.read(letter), docket.wordings))


def test_campaigns_come_largest_first_and_other_letters_stay_out():
    docket = Docket([LETTER] * 2 + [story(1, 5)] * 3 + [story(2, 5), ""])
    assert docket.masters == [story(1, 5), LETTER]
    assert docket.campaigns == [1, 1, 0, 0, 0, None, None]


def test_late_letters_join_known_masters_which_stay_as_they_are():
    known = [story(1, 5), "", LETTER]
    docket = Docket([f"{LETTER} I row.", story(2, 5), story(2, 5)], known)
    assert docket.masters == [*known, story(2, 5)]
    assert (docket.campaigns, docket.added) == ([2, 3, 3], ["I row.", "", ""])


def test_a_letter_joins_the_likest_master():
    longer = f"{LETTER} {story(1, 2)}"
    assert Docket([LETTER, longer], [LETTER, longer]).campaigns == [0, 1]


def test_the_master_is_the_shared_text_though_nobody_sent_it():
    texts = [" ".join([*FORM[:n], story(n, 1), *FORM[n + 1 :]]) for n in range(5)]
    docket = Docket(texts)
    assert docket.masters == [LETTER]
    assert docket.added == [story(n, 1) for n in range(5)]


def test_a_town_merged_into_a_short_letter_does_not_part_its_senders():
    text = (
        "As a resident of Town{} I ask that the ferry keep all of its winter crossings this year."
    )
    assert Docket([text.format(n) for n in range(12)]).campaigns == [0] * 12


@pytest.mark.parametrize("unchanged", [0, 5])
def test_long_stories_before_a_short_letter_are_its_additions(unchanged):
    stories = [story(n, 8 + n) for n in range(6)]
    docket = Docket([f"{own} {SHORT}" for own in stories] + [SHORT] * unchanged)
    assert docket.masters == [SHORT]
    assert docket.added == stories + [""] * unchanged


def test_a_letter_that_lost_its_punctuation_is_an_unchanged_copy():
    docket = Docket([LETTER, LETTER, re.sub(r"[.,](?!\d)", "", LETTER)])
    assert (docket.campaigns, docket.added) == ([0] * 3, [""] * 3)


@pytest.mark.parametrize(
    ("old", "new"),
    [("keep", "not keep"), ("$1.50", "$150"), ("Do not cancel", "Cancel"), (" anything", "")],
)
def test_a_sentence_changed_in_any_word_is_added_whole(old, new):
    [changed] = [sentence.replace(old, new) for sentence in FORM if old in sentence]
    assert added(LETTER.replace(old, new)) == changed


@pytest.mark.parametrize(
    ("old", "new"), [(", which", ". Which"), (". ", "; "), ("timetable", "time-table"), (". ", ".")]
)
def test_punctuation_and_spacing_add_nothing(old, new):
    assert added(LETTER.replace(old, new)) == ""


@pytest.mark.parametrize("name", ["Firstname Lastname", "A boater, Port Sorrel"])
def test_greetings_and_signatures_are_not_added(name):
    assert added(f"Dear Sir,\n\nI row.\n\n{LETTER}\n\n{name}") == "I row."


@pytest.mark.parametrize("line", ["Total Nonsense", "Save Winter Crossings", "Simply Outrageous"])
def test_a_last_line_of_substance_is_added(line):
    assert added(f"{LETTER}\n\n{line}") == line


@pytest.mark.parametrize(
    "text",
    [
        "No.",
        "I oppose this rule.",
        "See attached",
        "Please see the attached comments of the island's farms on the proposed winter timetable.",
    ],
)
def test_remarks_and_cover_notes_never_form_a_campaign(text):
    assert Docket([text] * 50).masters == []


def test_a_shorter_text_needs_more_copies():
    assert Docket([SHORT] * 2).masters == []
    assert Docket([SHORT] * 5).masters == [SHORT]


@pytest.mark.parametrize("before", [0, 2])
def test_quoting_the_same_passage_is_no_campaign(before):
    texts = [f"{story(n, before)} {LETTER} {story(n + 100, 6)}" for n in range(20)]
    assert Docket(texts).masters == []


def test_answering_the_same_questions_is_no_campaign():
    assert Docket([f"{QUESTIONS} {story(n, 1)}" for n in range(20)]).masters == []


def test_different_letters_are_not_chained_through_intermediates():
    sentences = prose(1, 30)
    docket = Docket([" ".join(sentences[n : n + 10]) for n in range(21)])
    for campaign in set(docket.campaigns) - {None}:
        members = [n for n, found in enumerate(docket.campaigns) if found == campaign]
        assert max(members) - min(members) <= 10


def edited_docket(draw):
    """Texts, each with the template it came from and what was added to it."""
    rows = [(story(draw.random(), draw.randint(1, 9)), None, None) for _ in range(5)]
    for _ in range(3):
        template = prose(draw.random(), draw.randint(6, 12))
        master = " ".join(template)
        rows += [(master, master, "")] * draw.randint(0, 3)
        for at in draw.sample(range(len(template)), 5):
            own = prose(draw.random(), draw.randint(0, 3))
            letter = [*template[:at], *own, *template[at + draw.randint(0, 1) :]]
            rows.append((" ".join(letter), master, " ".join(own)))
    return rows


@seeded
@given(st.integers(0, 10_000))
def test_edited_copies_give_back_their_template_and_their_additions(seed):
    texts, masters, additions = zip(*edited_docket(random.Random(seed)), strict=True)
    docket = Docket(texts)
    assert tuple(None if c is None else docket.masters[c] for c in docket.campaigns) == masters
    assert tuple(docket.added) == additions


@seeded
@given(st.lists(st.lists(st.integers(0, 7), max_size=8).map(tuple), unique=True), st.randoms())
def test_results_do_not_depend_on_the_order_of_letters(letters, draw):
    wordings = [*FORM, "No.", "¿Por qué?", "—"]

    def outcome():
        found = find_campaigns(letters, [1 + sum(letter) % 3 for letter in letters], wordings)
        return found.masters, dict(zip(letters, found.assignments, strict=True))

    first = outcome()
    draw.shuffle(letters)
    assert outcome() == first
