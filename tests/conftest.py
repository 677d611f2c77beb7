import gc

import pytest
from hypothesis import settings

from processor.reports import maps
from tests.club import Club

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Each test leaves a database engine to be collected, and the collector need not walk the libraries for it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def plain_maps(monkeypatch):
    """Sends each map's SVG in place of its PNG, which is most of the cost of a report."""
    monkeypatch.setattr(maps, "_rasterised", str.encode)


@pytest.fixture
def club(tmp_path, plain_maps):
    club = Club(tmp_path)
    yield club
    club.home.database.close()


@pytest.fixture
def north(club):
    """Ana and Bo have their first reports of a Step-by-Step campaign, with Gwen as staff."""
    club.found()
    return club
