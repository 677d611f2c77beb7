from functools import partial

import pytest

from tests.engine.warden.table import Table


@pytest.fixture
def steps(monkeypatch):
    return partial(Table, monkeypatch)


@pytest.fixture
def march(monkeypatch):
    return partial(Table, monkeypatch, mode="forced-march")


@pytest.fixture
def war(steps):
    """Step-by-Step after the draft, with Ana to move."""
    return steps().position(
        Ana="Umbers, Slates, Glovers, Warg King, Fishers, Red Kings",
        Bo="Towers, Starks, Lockes, Flints, Ryders, Barrow Kings, Marsh Kings",
    )
