import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import vstack

from learning.features import Features, context_vectors, count_terms


def test_case_inflection_and_punctuation_do_not_change_the_counts():
    counts = count_terms(["Turbines KILL birds; birds!", "turbine killing bird bird"])
    assert (counts[0] != counts[1]).nnz == 0
    assert sorted(counts[0].data) == [1, 1, 2]
    assert counts.dtype == np.float32


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text(st.characters()), max_size=4), st.lists(st.text(), max_size=4))
def test_shards_counted_apart_stack_to_the_whole(first, second):
    stacked = vstack([count_terms(first), count_terms(second)])
    assert (stacked != count_terms(first + second)).nnz == 0


def test_context_is_the_mean_of_the_neighbours_weighted_by_distance():
    neighbours = np.array([[4, 3, 2, -1, -1, -1], [-1] * 6, [-1, -1, -1, -1, -1, 0], [1] * 6])
    context = context_vectors(np.eye(5, dtype=np.float16), neighbours)
    expected = [[0, 0, 0.5, 0.3, 0.2], [0] * 5, [1, 0, 0, 0, 0], [0, 1, 0, 0, 0]]
    np.testing.assert_allclose(context, expected, atol=1e-6)
    assert context.dtype == np.float32


def test_sentences_that_all_stand_alone_have_zero_context():
    assert context_vectors(np.eye(2), np.full((3, 6), -1)).tolist() == [[0, 0]] * 3
    assert context_vectors(np.eye(2), np.full((0, 6), -1)).shape == (0, 2)


def test_taking_rows_keeps_the_parts_in_step():
    features = Features(count_terms(["a", "a a", "a a a"]), np.array([[1.0], [2.0], [3.0]]))
    taken = features.take([2, 0])
    assert taken.terms.data.tolist() == taken.vectors.ravel().tolist() == [3, 1]
    assert taken.context is None
    assert len(features.take([])) == 0
