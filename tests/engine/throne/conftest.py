from functools import partial

import pytest

from tests.engine.throne.table import Table


@pytest.fixture
def table(monkeypatch):
    return partial(Table, monkeypatch)


@pytest.fixture
def game(table):
    return table()
