import numpy as np

from learning.prototypes import Prototypes, expand
from learning.space import Space
from tests.learning.toy_docket import BIRDS, FISH, JOBS, NOISE, Docket, leaf_labels, sentences


def placed(*batches):
    space = Space(batches[0], batches[0])
    return [space.place(batch) for batch in batches]


def test_a_description_moves_towards_the_sentences_that_are_like_it():
    pool, descriptions = placed(sentences([[BIRDS, 20], [JOBS]] * 20), sentences([[BIRDS]], seed=1))
    before, after = (
        d.vectors[0] @ pool.vectors.T for d in (descriptions, expand(descriptions, pool))
    )
    assert after[::2].min() > before[::2].max()


def test_a_description_that_no_sentence_is_like_stays_put():
    pool, descriptions = placed(sentences(leaf_labels(50), blur=0), sentences([[20]], blur=0))
    assert expand(descriptions, pool).vectors[0] @ descriptions.vectors[0] > 0.99


def test_leaving_a_sentence_out_gives_the_scores_of_centroids_without_it():
    labels = leaf_labels(20)
    (points,) = placed(sentences(labels, blur=1.5))
    shares = np.eye(7, dtype=np.float32)[np.ravel(labels)]
    first, others = points.take([0]), points.take(slice(1, None))
    np.testing.assert_allclose(
        Prototypes((points, shares)).scores(first, leaving_out=shares[:1]),
        Prototypes((others, shares[1:])).scores(first),
        atol=1e-5,
    )


def test_the_pool_teaches_words_that_no_label_or_description_has():
    pool = sentences([[FISH, 20], [NOISE, 21], [BIRDS], [JOBS]] * 20)
    model = Docket().learner(pool).fit(pool.take([]), [])
    assert model.predict(sentences([[20], [21]])).issues[:, 0].tolist() == [FISH, NOISE]
