import pytest

from tests.support.service import serving


@pytest.fixture
def service(scratch_home):
    with serving() as service:
        yield service


@pytest.fixture
def api(service):
    return service.operator
