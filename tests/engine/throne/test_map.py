from engine.rulesets.throne import THRONE
from processor.reports import maps
from processor.reports.maps import zones
from tests.engine.throne.table import PRESS


def test_a_crowded_castle_has_its_siege_weapon_and_battle_above_its_banner(game):
    game.give("Bo", "Riverrun", "12k 2 siege").give("Ana", "Seagard", "1f").give("Bo", "Darry")
    game.play(Bo="1 MOVE all Riverrun to Seagard")
    picture = THRONE.picture(game.book, game.sight().view)
    camps = {camp["lines"][0]: camp for camp in zones.layout(game.book.board, picture)["camps"]}

    def kinds(zone):
        return [[piece.kind for piece in camps[zone][row]] for row in ("row", "above")]

    assert kinds("Seagard") == [["castle", "army"], ["siege", "battle"]]
    assert kinds("Darry") == [["army"], []]
    assert ">B 12</text>" in maps.svg(PRESS, game.book.map, picture)
