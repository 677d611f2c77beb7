import tomllib

import pytest

from engine.rulesets.throne import events
from tests.test_docs import examples


def _hand_out(game, seat, number):
    """Castles of one Crown each, which nobody holds."""
    free = [
        castle for castle in game.book.castles if castle not in (*game.realm.holders, "King's Landing", "Harrenhal")
    ]
    for castle in free[:number]:
        game.give(seat, castle)
    return game


@pytest.mark.parametrize(("others", "ending"), [(11, ("crowns", "Ana")), (10, None)])
def test_kings_landing_harrenhal_and_eleven_others_win(game, others, ending):
    _hand_out(game, "Ana", others - 1).give("Ana", "King's Landing").give("Ana", "Harrenhal").play()
    assert game.ending == ending


def test_crowns_are_counted_before_harrenhal_is_rolled(game):
    game.amend("Ana", lives=1)
    _hand_out(game, "Ana", 12).give("Ana", "Harrenhal").rolls(1)
    game.play()
    assert game.ending == ("crowns", "Ana")


def test_equal_crowns_go_to_more_castles_or_else_play_goes_on(table):
    game = table(data={"crowns_to_win": 3})
    _hand_out(_hand_out(game, "Ana", 2), "Bo", 2).play()
    assert (game.ending, game.events(events.CrownsTied)[0].seats) == (None, ("Ana", "Bo"))
    game = table(data={"crowns_to_win": 3})
    _hand_out(game.give("Ana", "King's Landing"), "Bo", 2).play()
    assert game.ending == ("crowns", "Bo")


def test_a_house_with_no_great_castle_is_out_with_all_its_pieces_and_the_raven(game):
    game.state.raven = "Bo"
    game.give("Ana", "Darry", "9k 1 siege").give("Bo", "Seagard", "3f").moor("Bo", "Seagard", 1)
    game.play(Ana="1 MOVE all Darry to Riverrun")
    assert (game.at("Seagard"), game.fleets("Seagard"), game.state.raven) == ((None, "nothing"), [], None)
    assert game.game.standing.awaited == ("Ana", "Cy", "Di")
    assert "still in" in game.refusal("Bo", "1 TAX")


def test_a_great_castle_won_in_the_same_round_keeps_a_house_in(game):
    game.give("Ana", "Darry", "9k 1 siege").give("Bo", "Last Hearth", "9k 1 siege").give("Cy", "the Dreadfort", "1f")
    game.play(Ana="1 MOVE all Darry to Riverrun", Bo="3 MOVE all Last Hearth to the Dreadfort")
    assert game.game.standing.out == ()


def test_the_last_survivor_wins(game):
    game.give("Ana", "Riverrun").give("Ana", "Highgarden").give("Ana", "Sunspear").play()
    assert game.ending == ("last survivor", "Ana")


@pytest.mark.parametrize(("raven", "ending"), [("Cy", ("raven", "Cy")), (None, ("the Others",))])
def test_after_winter_the_raven_wins_or_everyone_loses(game, raven, ending):
    game.state.raven = raven
    titles = []
    while not game.ending:
        titles.append(game.game.standing.title.partition(",")[0])
        game.play()
    assert titles == [season for season in ("Spring", "Summer", "Autumn", "Winter") for _ in range(4)]
    assert game.ending == ending


def test_a_raven_holder_whom_the_last_curse_kills_does_not_win(game):
    game.state.raven, game.realm.round = "Cy", 16
    game.amend("Cy", lives=1)
    game.give("Cy", "Harrenhal").rolls(1)
    game.play()
    assert game.ending == ("the Others",)


def test_the_manuals_example_of_changed_numbers_works(table):
    game = table(data=tomllib.loads(examples("throne.md", "toml")[1])["data"])
    _hand_out(game, "Cy", 11).play(Cy="1 TAX")
    assert (game.ending, game.at("Highgarden")[1]) == (("crowns", "Cy"), "10 footmen and 1 knight")
