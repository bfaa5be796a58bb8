import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On matrices this small, the threads of the linear algebra only wait for one another."""
    with threadpool_limits(1):
        yield
