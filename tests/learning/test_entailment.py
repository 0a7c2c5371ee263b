import numpy as np
import pytest

from learning.encoder import TOKENIZER_FILE, EncoderUnavailable, open_session
from learning.entailment import WEIGHTS_FILE, Entailer
from learning.graph import Graph

PREMISE = "The ferry left the dock at noon, full of passengers."


@pytest.fixture(scope="module")
def entailer():
    try:
        return Entailer(threads=1)
    except EncoderUnavailable as error:
        pytest.skip(f"no entailment model: {error}")


def test_it_tells_contradiction_entailment_and_neither(entailer):
    hypotheses = ["The ferry was empty.", "A boat departed.", "The passengers were tourists."]
    chances = entailer.judge([(PREMISE, hypothesis) for hypothesis in hypotheses])
    assert (chances.diagonal() > 0.9).all()


def test_any_text_gives_probabilities(entailer):
    chances = entailer.judge([("", ""), ("\ud800🦅", "\x00"), (PREMISE * 9_000, PREMISE * 9_000)])
    np.testing.assert_allclose(chances.sum(axis=1), 1, rtol=1e-4)
    assert entailer.judge([]).shape == (0, 3)


def test_a_missing_or_damaged_file_is_named(tmp_path):
    (tmp_path / TOKENIZER_FILE).write_text("{}")
    with pytest.raises(EncoderUnavailable, match=WEIGHTS_FILE):
        Entailer(tmp_path)
    (tmp_path / WEIGHTS_FILE).write_text("not weights")
    with pytest.raises(EncoderUnavailable, match="damaged"):
        Entailer(tmp_path)


def test_a_quantised_layer_is_close_to_the_exact_one():
    random = np.random.default_rng(0)
    rows, weights, bias = (random.normal(size=s).astype("f") for s in ((5, 200), (30, 200), 30))
    graph = Graph({"rows": "float32"})
    session = open_session(graph.serialise(graph.linear("rows", weights, bias)))
    np.testing.assert_allclose(
        session.run(None, {"rows": rows})[0], rows @ weights.T + bias, atol=1
    )
