import socket

import numpy as np
import pytest

from learning.encoder import (
    DIMENSIONS,
    NETWORK_FILE,
    REPOSITORY,
    TOKENIZER_FILE,
    Encoder,
    EncoderUnavailable,
)

BIRDS = "The turbines will kill eagles and other migrating birds."
TAXES = "Property taxes in the county are going to rise."


@pytest.fixture(scope="module")
def encoder():
    try:
        return Encoder()
    except EncoderUnavailable as error:
        pytest.skip(f"no sentence encoder: {error}")


@pytest.fixture
def hub(monkeypatch):
    """The hub's client, pointed at a port of ours that accepts a connection and never replies."""
    import huggingface_hub

    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/model"
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(huggingface_hub, "hf_hub_url", lambda *args: url)
        monkeypatch.setattr("learning.encoder.HUB_TIMEOUT_SECONDS", 0.2)
        yield huggingface_hub


def test_sentences_that_mean_the_same_are_nearest(encoder):
    raptors, birds, taxes = encoder.encode(["Raptors die at wind farms.", BIRDS, TAXES])
    assert raptors @ birds > raptors @ taxes + 0.3


def test_any_text_gives_a_unit_vector(encoder):
    vectors = encoder.encode(["", " ", "\x00", "🦅", "\ud800", "[SEP]", "x" * 600_000, "." * 9_000])
    assert (vectors.shape, vectors.dtype) == ((8, DIMENSIONS), np.float32)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert encoder.encode([]).shape == (0, DIMENSIONS)


def test_a_vector_does_not_depend_on_its_batch(encoder):
    np.testing.assert_array_equal(encoder.encode([TAXES * 9, BIRDS])[1], encoder.encode([BIRDS])[0])


def test_the_end_of_a_long_text_counts(encoder):
    mixed, plain, birds = encoder.encode([TAXES * 6_000 + BIRDS * 6_000, TAXES * 12_000, BIRDS])
    assert mixed @ birds > plain @ birds + 0.2


def test_a_cached_model_loads_while_the_hub_is_silent(encoder, hub):
    np.testing.assert_array_equal(Encoder().encode([BIRDS]), encoder.encode([BIRDS]))


def test_a_folder_serves_in_place_of_the_hub(encoder, hub, tmp_path):
    (tmp_path / NETWORK_FILE).parent.mkdir()
    for name in (TOKENIZER_FILE, NETWORK_FILE):
        (tmp_path / name).symlink_to(hub.try_to_load_from_cache(REPOSITORY, name))
    np.testing.assert_array_equal(Encoder(tmp_path).encode([BIRDS]), encoder.encode([BIRDS]))


@pytest.mark.parametrize(
    ("download", "reason"), [(True, "could not be downloaded"), (False, "downloading is off")]
)
def test_a_model_out_of_reach_is_reported(hub, monkeypatch, tmp_path, download, reason):
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(EncoderUnavailable, match=reason):
        Encoder(download=download)


def test_a_missing_file_is_named(tmp_path):
    (tmp_path / TOKENIZER_FILE).touch()
    with pytest.raises(EncoderUnavailable, match=NETWORK_FILE):
        Encoder(tmp_path)


def test_damaged_files_are_reported(tmp_path):
    (tmp_path / NETWORK_FILE).parent.mkdir()
    for name in (TOKENIZER_FILE, NETWORK_FILE):
        (tmp_path / name).write_text("cut off")
    with pytest.raises(EncoderUnavailable, match="damaged"):
        Encoder(tmp_path)
