import pytest

from engine.rulesets.throne import events


def test_the_map_is_as_the_rules_ask(game):
    book = game.book
    assert (len(book.territories), len(book.castles), len(book.capitals)) == (60, 28, 12)
    assert set(book.great_castles) - set(book.capitals) == {"Harrenhal", "Castle Black"}
    assert len(book.sigils) == 8
    assert len(book.distances["Pyke"]) == 60
    assert not any(other in book.board.borders[one] for one, other in book.map.sea_routes)
    for port in book.map.ports:
        beside = (book.board.cells.get(other) for place in book.board.hexes[port] for other in place.neighbours())
        assert any(cell and cell.terrain == "sea" for cell in beside)
    for castle in book.castles:
        game.give("Ana", castle)
    assert game.crowns("Ana") == 31


@pytest.mark.parametrize(
    ("count", "moved"),
    [
        ("all", "5 footmen, 3 knights and 1 siege"),
        ("all but 2", "3 footmen, 3 knights and 1 siege"),
        ("all but 1 knight", "5 footmen, 2 knights and 1 siege"),
        ("half", "3 footmen, 2 knights and 1 siege"),
        ("4", "1 footman and 3 knights"),
        ("max knights, 1 footman", "1 footman and 3 knights"),
        ("9 footmen", "5 footmen"),
    ],
)
def test_counts(game, count, moved):
    game.give("Ana", "Winterfell", "5f 3k 1 siege")
    game.play(Ana=f"1 MOVE {count} Winterfell to Moat Cailin")
    assert game.at("Moat Cailin") == ("Ana", moved)


def test_land_stays_yours_until_a_rival_enters(game):
    game.play(Ana="1 MOVE all Winterfell to Moat Cailin\n2 MOVE all Moat Cailin to the Neck")
    assert game.at("Moat Cailin") == ("Ana", "nothing")
    game.give("Bo", "Barrowton", "1f").play(Bo="1 MOVE all Barrowton to Moat Cailin")
    assert (game.at("Moat Cailin"), game.events(events.Fought)) == (("Bo", "1 footman"), [])


def test_two_steps_go_only_through_and_into_your_own_land(game):
    order = "1 MOVE all Winterfell to the Neck"
    assert "two steps" in game.give("Ana", "Moat Cailin").refusal("Ana", order)
    assert "two steps" in game.give("Ana", "the Neck").give("Bo", "Moat Cailin").refusal("Ana", order)
    game.give("Ana", "Moat Cailin").play(Ana=order)
    assert game.at("the Neck") == ("Ana", "10 footmen")


def test_of_two_who_enter_empty_land_the_second_invades_and_a_third_may_not(game):
    game.give("Ana", "Maidenpool", "2f").give("Cy", "Bloody Gate", "9k")
    game.play(
        Ana="1 MOVE all Maidenpool to Darry",
        Bo="1 MOVE 2 Riverrun to Darry",
        Cy="1 MOVE all Bloody Gate to Darry else TAX",
    )
    assert game.events(events.Fought)[0].seats == ("Bo", "Ana")
    assert "no third player" in game.events(events.FellShort)[0].reasons[0]
    assert game.at("Bloody Gate") == ("Cy", "9 knights")


def test_disputed_land_gives_no_tax_or_spawns_and_nobody_leaves_but_both_may_reinforce(game):
    game.give("Ana", "Darry", "2f 1 siege").give("Ana", "Harrenhal", "1f").give("Bo", "Seagard", "1k")
    game.play(
        Ana="1 MOVE all Darry to Riverrun\n2 MOVE all Riverrun to Darry\n3 MOVE all Harrenhal to Riverrun",
        Bo="1 BUY 1 footman at Riverrun\n2 TAX\n3 MOVE all Seagard to Riverrun",
    )
    assert [str(side) for side in game.events(events.Fought)[0].before] == [
        "3 footmen and 1 siege",
        "10 footmen and 1 knight",
    ]
    assert game.events(events.Played)[5].deed.stags == game.book.castles["Seagard"]


def test_a_castle_takes_a_siege_weapon_which_is_not_used_up(game):
    assert "takes 1 siege weapon" in game.refusal("Ana", "1 MOVE all Winterfell to the Dreadfort")
    game.give("Ana", "Winterfell", "1f 1 siege").play(Ana="1 MOVE all Winterfell to the Dreadfort")
    assert game.at("the Dreadfort") == ("Ana", "1 footman and 1 siege")


def test_open_castles_need_no_siege_weapon_until_they_are_held(table):
    game = table(open_castles=True)
    assert game.problem("Ana", "1 MOVE all Winterfell to the Dreadfort") is None
    assert "siege" in game.give("Bo", "the Dreadfort").refusal("Ana", "1 MOVE all Winterfell to the Dreadfort")


def test_a_siege_weapon_neither_moves_nor_defends_alone(game):
    game.give("Ana", "Moat Cailin", "1 siege").give("Bo", "the Neck", "1f")
    assert "never moves" in game.refusal("Ana", "1 MOVE all Moat Cailin to Winterfell")
    game.play(Bo="1 MOVE all the Neck to Moat Cailin")
    assert game.at("Moat Cailin") == ("Bo", "1 footman")


def test_a_split_goes_to_two_neighbours_and_may_attack(game):
    game.give("Bo", "Last Hearth", "1f").play(Ana="1 SPLIT Winterfell: half to Moat Cailin, half to Last Hearth")
    assert [game.at(place) for place in ("Moat Cailin", "Last Hearth")] == [("Ana", "5 footmen")] * 2


def test_a_split_that_cannot_go_both_ways_goes_neither(game):
    game.give("Ana", "Last Hearth").play(Ana="1 SPLIT Winterfell: 2f to Moat Cailin, 2f to Last Hearth")
    assert game.at("Winterfell") == ("Ana", "10 footmen")


@pytest.mark.parametrize(("round", "left"), [(1, 5), (8, 5), (9, 4), (12, 4), (13, 3)])
def test_a_sea_route_takes_more_as_the_year_turns(game, round, left):
    game.realm.round = round
    game.give("Ana", "White Harbour", "6f").rolls(1, 2, 3, 4, 5, 6)
    game.play(Ana="1 MOVE all White Harbour to Sisterton")
    assert game.at("Sisterton") == ("Ana", f"{left} footmen")


def test_a_siege_weapon_drowns_with_the_last_troop(game):
    game.give("Ana", "White Harbour", "1f 1 siege").rolls(1)
    game.play(Ana="1 MOVE all White Harbour to Sisterton")
    assert (game.at("Sisterton"), game.at("White Harbour")) == ((None, "nothing"), ("Ana", "nothing"))


def test_a_castles_tax_replaces_the_one_and_winter_halves_it_rounding_up(table):
    for round, tax in ((12, 7), (13, 4)):
        game = table().give("Bo", "Darry").give("Bo", "Stoney Sept")
        game.realm.round = round
        game.play(Bo="1 TAX")
        assert (game.book.castles["Riverrun"], game.realm.stags["Bo"]) == (5, 5 + tax)


@pytest.mark.parametrize(("item", "price"), [("footman", 1), ("archer", 2), ("knight", 3), ("siege", 20), ("ship", 15)])
def test_prices(game, item, price):
    game.give("Di", "Sunspear", stags=50).play(Di=f"1 BUY 1 {item}")
    assert game.realm.stags["Di"] == 50 - price


def test_money(game):
    assert [game.book.money(stags) for stags in (47, 20, 1)] == ["2 dragons 7", "1 dragon", "1 stag"]


def test_spending_goes_in_order_and_skips_what_cannot_be_afforded(game):
    game.give("Bo", "Seagard", stags=18).play(Bo="1 BUY 1 siege, 1 ship at Seagard, 2 archers, max footmen at Riverrun")
    assert (game.fleets("Seagard"), game.at("Riverrun")[1]) == ([("Bo", 1, "nothing")], "11 footmen and 1 archer")


def test_a_bought_castle_is_a_crown_with_a_tax_of_two(game):
    game.give("Bo", "Darry", stags=61).play(Bo="1 BUY 1 castle, 1 footman at Darry\n2 TAX")
    assert (game.crowns("Bo"), game.realm.stags["Bo"], game.at("Darry")[1]) == (2, 5 + 2, "1 footman")


def test_castles_are_bought_on_your_own_bare_land_while_the_box_lasts(game):
    game.give("Bo", "Darry", stags=100)
    assert "has a castle already" in game.refusal("Bo", "1 BUY castle at Riverrun")
    assert "do not hold" in game.refusal("Bo", "1 BUY castle at the Neck")
    assert "no castle" in game.refusal("Bo", "1 BUY 1 knight at Darry")
    game.realm.built = ("the Neck", "Tarth", "Harlaw", "Old Oak", "Hellholt", "the Arbor")
    assert "box" in game.refusal("Bo", "1 BUY castle at Darry")
