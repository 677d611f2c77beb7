import pytest

from tests import servers


@pytest.fixture(params=["pymap", "dovecot"])
def provider(request):
    if request.param == "dovecot" and not servers.DOVECOT:
        pytest.skip("Dovecot is not installed")
    with servers.provider(request.param) as running:
        yield running
