import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest

from learning.estimates import gain, proportion, set_aside, upper_bound


@given(st.integers(1, 500), st.floats(0, 1))
def test_the_intervals_agree_with_scipys(n, share):
    hits = round(n * share)
    wilson = binomtest(hits, n).proportion_ci(method="wilson")
    assert proportion(hits, n) == pytest.approx((hits / n, *wilson, n))
    exact = binomtest(hits, n, alternative="less").proportion_ci(method="exact")
    assert upper_bound(hits, n) == pytest.approx(exact.high)


def test_nothing_counted_is_undefined():
    assert proportion(0, 0) is None
    assert gain(np.zeros(0, bool), np.zeros(0, bool)) is None
    assert upper_bound(0, 0) == 1


@pytest.mark.parametrize("rate", [0.001, 0.02, 0.2, 0.7])
def test_the_upper_bound_holds_at_least_as_often_as_it_claims(rate):
    holds = np.array([upper_bound(hits, 100) >= rate for hits in range(101)])
    assert binom.pmf(np.arange(101), 100, rate) @ holds >= 0.95


def test_the_paired_interval_covers_the_true_gain():
    draws = np.random.default_rng(0).random((2000, 80))
    estimates = [gain(row < 0.5, (row > 0.05) & (row < 0.62)) for row in draws]
    assert np.mean([e.low <= 0.07 <= e.high for e in estimates]) == pytest.approx(0.95, abs=0.02)


def test_the_sample_is_spread_evenly_and_keeps_its_order_as_the_docket_grows():
    before, after = (set_aside(np.arange(size), 0.1) for size in (20_000, 40_000))
    assert after[after < 20_000].tolist() == before.tolist()
    assert np.bincount(after // 10_000) == pytest.approx([1000] * 4, rel=0.1)
    assert np.bincount(after[:400] // 10_000) == pytest.approx([100] * 4, rel=0.3)
