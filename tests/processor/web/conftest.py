import pytest

from tests.pages import serving


@pytest.fixture
def site(north):
    with serving(north):
        yield north


@pytest.fixture
def realm(club):
    """Ana and Bo each have a House, and a request that waits: R3 and R4."""
    club.found(rules="houses", staff=("Gwen", "Hal"))
    club.mail("Ana", "FOUND Swann Stormlands major")
    club.mail("Bo", "FOUND Royce Vale major")
    club.mail("Gwen", "APPROVE R1, R2")
    club.mail("Ana", "TRAIN Honor Guard fighting\nSTORY All winter they drilled in the yard.")
    club.mail("Bo", "TRAIN Honor Guard fighting\nSTORY The bronze was polished.")
    with serving(club):
        yield club
