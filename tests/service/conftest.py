import pytest

from tests.review.conftest import no_services
from tests.support.service import serving

__all__ = ["no_services"]


@pytest.fixture
def service(no_services):
    with serving() as service:
        yield service


@pytest.fixture
def api(service):
    return service.operator
