from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.merging import merge

BASE = "We agree. The fee is lower. It starts in May."


def test_edits_to_different_sentences_are_both_taken():
    merged = merge(BASE, BASE.replace("agree", "disagree"), BASE.replace("May", "June"))
    assert merged == ("We disagree. The fee is lower. It starts in June.", False)


def test_two_edits_of_one_sentence_are_both_kept_and_reported():
    merged = merge(BASE, BASE.replace("lower", "halved"), BASE.replace("lower", "waived"))
    assert merged == ("We agree. The fee is halved. The fee is waived. It starts in May.", True)


def test_a_removal_stands_beside_another_persons_addition():
    merged = merge(BASE, "We agree. It starts in May.", f"{BASE}\n\nSee section 4.")
    assert merged.text == "We agree. It starts in May.\n\nSee section 4."


@settings(derandomize=True, max_examples=200)
@given(*[st.lists(st.integers(0, 9), unique=True)] * 3)
def test_nothing_that_either_wrote_is_lost_and_nothing_is_made_up(base, theirs, mine):
    text = merge(*(" ".join(f"Point {n}." for n in each) for each in (base, theirs, mine))).text
    found = {n for n in range(10) if f"Point {n}." in text}
    assert {*theirs, *mine} - set(base) <= found <= {*theirs, *mine}
    assert set(theirs) & set(mine) <= found
