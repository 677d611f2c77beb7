import tomllib

import msgspec
import pytest

from engine.game import make_book
from engine.rulesets.saga import SAGA
from tests.engine.table import Table

MAP = tomllib.loads((SAGA.folder / "map.toml").read_text(encoding="utf-8"))


@pytest.fixture
def muster(monkeypatch):
    return Table(monkeypatch, SAGA)


@pytest.mark.parametrize("typed", ["6 6 3", "6-5-4", "5, 5 and 5", "six five four", "c 4, a 6, b 5", "A6 B5 C4"])
def test_legal_armies(muster, typed):
    assert muster.problem("Ana", f"armies {typed}") is None


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("7 4 4", "not 7"),
        ("6 6 2", "not 2"),
        ("6 6 4", "come to 16"),
        ("6 6", "three"),
        ("4 4 4 3", "three"),
        ("654", "three"),
    ],
)
def test_illegal_armies_are_refused_with_legal_ones(muster, typed, reason):
    refused = muster.refusal("Ana", f"ARMIES {typed}")
    assert reason in refused[0] and refused[1].startswith("ARMIES")


def test_a_rival_sees_the_same_whatever_the_sizes_even_after_silence(monkeypatch):
    seen = []
    for orders in ({"Ana": "ARMIES 6 6 3"}, {"Ana": "ARMIES 4 5 6"}, {}):
        game = Table(monkeypatch, SAGA)
        game.play(Bo="ARMIES 5 5 5", **orders)
        assert sum(army.points for army in game.sight("Ana").view.own.values()) == 15
        rolls = [told.rolls for told in game.told if told.to.includes(game.viewer("Bo"))]
        seen.append(
            (game.sight("Bo").view, game.sight("Gwen").view, game.sight("Bo").picture(), game.story("Bo"), rolls)
        )
    assert seen[0] == seen[1] == seen[2]
    assert [army.points for army in seen[0][0].armies.values()] == [None, None, None, 5, 5, 5]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"ship": "C3"}, "not a sea hex"),
        ({"grid": MAP["grid"].replace("*", ".")}, "as the castle"),
        ({"grid": MAP["grid"].replace("K  .", "K  K")}, "Kirkby one hex"),
        ({"grid": MAP["grid"].replace("=", "~").replace("#", "~")}, "no way by land from the castle to Saltby"),
        ({"grid": "~ . ~ * T", "ship": "A1", "zones": [{"symbol": "T", "name": "Thorpe"}]}, "cannot sail"),
        ({"grid": "~ * T", "ship": "A1", "zones": [{"symbol": "T", "name": "Ship"}]}, "means something else"),
        ({"grid": "~ * .", "ship": "A1", "zones": []}, "at least one village"),
    ],
)
def test_a_wrong_drawn_map_names_its_fault(change, fault):
    with pytest.raises(msgspec.ValidationError, match=fault):
        make_book(SAGA, {"map": MAP | change})
