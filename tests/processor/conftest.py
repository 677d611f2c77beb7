import pytest

from tests import postgresql, servers
from tests.club import Club


@pytest.fixture(scope="session")
def cluster():
    if not postgresql.INITDB:
        pytest.skip("PostgreSQL is not installed")
    with postgresql.cluster() as running:
        yield running


@pytest.fixture(params=["pymap and SQLite", "dovecot and PostgreSQL"])
def provider(request):
    imap, _, database = request.param.split()
    if imap == "dovecot" and not servers.DOVECOT:
        pytest.skip("Dovecot is not installed")
    url = request.getfixturevalue("cluster").create() if database == "PostgreSQL" else None
    with servers.provider(imap) as running:
        running.database = url
        yield running


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def club_on_each_database(request, tmp_path, plain_maps):
    club = Club(tmp_path, request.getfixturevalue("cluster").create() if request.param == "PostgreSQL" else None)
    yield club
    club.home.database.close()
