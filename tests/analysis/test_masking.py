import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.masking import masked
from analysis.redaction import Cut, Fingerprint, words_of

PRIVATE = {
    "[e-mail]": ["pat.o'neil+x@mail.example.org", "PAT@EXAMPLE.COM"],
    "[phone]": [
        *("(202) 555-0100", "202.555.0100", "1-800-555-0100", "+1 202 555 0100"),
        *("202-555-0100 ext. 12", "202/555-0100", "+44 20 7946 0000"),
    ],
    "[address]": [
        *("12 SE Ocean Blvd., Apt 4, Stuart, FL 34996-1234", "P.O. Box 358, Cordova, AK 99574"),
        *("1200 New Jersey Avenue, S.E.\r\nWashington, DC 20590", "221B Baker Street"),
        *("45 W 34th St, 3rd Floor, New York, NY 10012", "5959 EXAMPLE DRIVE #12"),
        *("17 elm st, stuart, fl 34996", "Two Example Drive, Stuart, FL 34996"),
        *("6582 LA. 44\nConvent, LA. 70723", "9 Elm Road, Santa Cruz 95060"),
    ],
}
PUBLIC = [
    *("33 CFR 117.5", "87 FR 26145", "5 U.S.C. 553(c)", "139 S. Ct. 2400", "§ 117.317(c)"),
    *("USCG-2022-0222-0459", "EPA-HQ-OPP-2019-0066", "PM-602-602-0090", "RIN 1625-AA09"),
    *("2022-05-03", "5/3/2022", "$1,200,000.50", "100-200 boats", "pages 555-1000"),
    *("45 minutes each way", "45 Minutes Each Way", "the SR 707 bridge", "a 2 hour drive"),
    *("the 2015 Supreme Court ruling", "in 2019 Main Street Bridge repairs", "a 4 lane road"),
    *("the 2020 Wall Street Journal story", "tracking number 2025550100", "v@xing"),
]
private = st.sampled_from([(text, mask) for mask, texts in PRIVATE.items() for text in texts])
public = st.sampled_from(PUBLIC).map(lambda text: (text, text))


@pytest.mark.parametrize(("mask", "texts"), PRIVATE.items())
def test_contact_details_are_masked_whole(mask, texts):
    assert {masked(f"Write to {text}. Thanks!") for text in texts} == {f"Write to {mask}. Thanks!"}


def test_citations_ids_dates_and_amounts_are_left_alone():
    assert list(map(masked, PUBLIC)) == PUBLIC


def test_bare_digits_are_a_phone_number_where_the_writer_says_so():
    assert masked("Call me at 2025550100, cell: 555-0100") == "Call me at [phone], cell: [phone]"


@given(st.lists(private | public))
def test_neighbours_do_not_change_what_is_masked(pairs):
    text, expected = ("; and ".join(pair[side] for pair in pairs) for side in (0, 1))
    assert masked(text) == expected == masked(expected)


@given(st.text(st.characters(exclude_categories=["Nd"], exclude_characters="@")))
def test_text_with_no_digit_or_at_sign_is_untouched(text):
    assert masked(text) == text


@pytest.mark.parametrize("unit", ["1", "1 ", "a@", "a.", "1 A ", "1 A St, ", "+1-", " ", "call "])
def test_repetitive_text_takes_no_great_time(unit):
    started = time.process_time()
    masked("@ 1234 " + unit * (50_000 // len(unit)))
    assert time.process_time() - started < 2


@given(st.lists(st.text("abÉ1漢", min_size=1, max_size=3), min_size=1), st.data())
def test_a_fingerprint_finds_its_words_in_any_typography(words, data):
    start = data.draw(st.integers(0, len(words) - 1))
    fingerprint = Fingerprint.of(" ".join(words[start : start + 3]))
    text = "🐟 " + ",\r\n".join(words).upper()
    spans = fingerprint.find(text)
    assert {tuple(words_of(text[a:b])) for a, b in spans} == {
        tuple(words_of(" ".join(words[start : start + 3])))
    }
    cut = Cut(text, spans, "[Redacted: a]")
    assert {cut.text[cut.moved(a) : cut.moved(b)] for a, b in spans} == {"[Redacted: a]"}
