import pytest

from analysis.arguments.clauses import clauses


@pytest.mark.parametrize(
    "marked",
    [
        "Although the ferry is old,|it has never failed us.",
        "Even if fares, tolls and taxes rise,|the island needs a boat.",
        "However, even though it costs $1,200,|we would pay.",
        "While I appreciate the effort,|this timetable fails commuters.",
        "I support the timetable,|even though it ends too early.",
        "While the ferry is loading, cars block the street.",
        "We sat for an hour while the crew had lunch.",
        "The new ferry, although fast and clean, is too small.",
        "Although nobody asked us",
        "The ferry is late.",
        "",
    ],
)
def test_only_a_concession_is_a_unit_of_its_own(marked):
    sentence = marked.replace("|", " ")
    assert [sentence[start:end] for start, end in clauses(sentence)] == marked.split("|")
    for variant in (sentence.upper(), sentence.lower(), "• " + sentence.replace(" ", " \n ")):
        assert len(clauses(variant)) == len(clauses(sentence))
