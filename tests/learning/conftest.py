import pytest
from threadpoolctl import threadpool_limits

import learning.strategies  # noqa: F401  (loads the libraries that are limited below)


@pytest.fixture(autouse=True, scope="module")
def one_blas_thread():
    """On matrices this small, threads only wait for each other."""
    with threadpool_limits(1):
        yield
