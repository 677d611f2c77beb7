import pytest

from tests.engine.houses.court import at_war, marches


@pytest.fixture
def court():
    return marches()


@pytest.fixture
def war(court):
    return at_war(court)


@pytest.fixture
def won(war):
    """Swann lost U3, and defeated Caron's Honor Guard, U7 and U8."""
    war.do("Gwen", "OUTCOME B1 Swann won, defeated U3, U6, U7, U8")
    return war
