from engine.rulesets.throne import events


def test_winterfell_musters_troops_anywhere_and_takes_two_siege_weapons(game):
    game.give("Ana", "Moat Cailin", stags=30).give("Bo", "Last Hearth", "1f 2 siege")
    assert game.problem("Ana", "1 BUY 2 knights at Moat Cailin") is None
    assert "no castle" in game.refusal("Ana", "1 BUY 1 siege at Moat Cailin")
    assert "2 siege weapons" in game.refusal("Bo", "1 MOVE 1 footman, 1 siege Last Hearth to Winterfell")
    assert game.problem("Bo", "1 MOVE all Last Hearth to Winterfell") is None


def _watch(game, orders="", *faces):
    game.give("Ana", "Castle Black", "2k").give("Ana", "Karhold", "1f 1a 2k").give("Bo", "Moat Cailin", "1f")
    game.give("Ana", "Winterfell", "9k").rolls(*faces)
    game.play(Ana=f"1 MOVE all Winterfell to Moat Cailin\n{orders}")
    (paid,) = game.events(events.WatchPaid)
    return paid.place, str(paid.army), paid.roll, game.state.raven


def test_castle_black_takes_the_cheapest_three_of_the_largest_stack_out_of_the_fight(game):
    assert _watch(game, "", 5) == ("Karhold", "1 footman, 1 archer and 1 knight", 5, None)


def test_a_six_wins_the_raven_and_watch_chooses_who_goes(game):
    assert _watch(game, "WATCH knights from Karhold", 6) == ("Karhold", "1 footman and 2 knights", 6, "Ana")


def test_fewer_than_three_earn_no_roll(game):
    assert _watch(game, "WATCH knights from Castle Black") == ("Castle Black", "2 knights", None, None)


def test_there_is_one_raven(game):
    game.state.raven = "Cy"
    assert _watch(game)[2:] == (None, "Cy")


def test_the_watch_takes_nothing_from_a_holder_with_no_battle(game):
    game.give("Cy", "Castle Black", "5f").give("Bo", "Moat Cailin", "1f").play(Ana="1 MOVE 5 Winterfell to Moat Cailin")
    assert game.at("Castle Black") == ("Cy", "5 footmen")


def test_kings_landing_is_two_crowns_and_an_heir_who_dies_first_and_once(game):
    game.give("Bo", "King's Landing")
    assert game.crowns("Bo") == 3
    victims = []
    for _ in range(3):
        game.give("Bo", "Harrenhal").rolls(1)
        game.play()
        victims.append(game.events(events.CurseRolled)[0].victim)
    assert (victims, game.game.standing.out) == (["second heir", "Heir", "King"], ("Bo",))


def test_harrenhal_is_three_crowns_and_kills_only_on_a_one_of_a_d8(game):
    game.give("Bo", "Harrenhal").rolls(2)
    game.play()
    assert (game.crowns("Bo"), game.state.houses["Bo"].lives, game.told[-1].rolls[0].sides) == (4, 2, 8)


def test_pyke_has_cheap_ships_that_go_two_ports_or_anywhere_in_two_moves(game):
    game.give("Ana", "Pyke", stags=20).give("Ana", "Dragonstone")
    game.play(Ana="1 BUY max ships at Pyke\n2 SAIL 1 ship Pyke to Oldtown\n3 SAIL Pyke to open sea")
    game.play(Ana="1 SAIL open sea to Gulltown")
    assert game.fleets("Oldtown") == game.fleets("Gulltown") == [("Ana", 1, "nothing")]
    assert "Pyke" in game.moor("Di", "Sunspear", 1).refusal("Di", "1 SAIL Sunspear to open sea")


def test_dragonstone_has_ships_at_thirteen_that_go_two_ports_if_they_land(game):
    game.give("Ana", "Dragonstone", "2k 1 siege", stags=13).play(Ana="1 BUY 1 ship at Dragonstone")
    assert "only if they then land" in game.refusal("Ana", "1 SAIL Dragonstone to Storm's End with all")
    game.play(Ana="1 SAIL Dragonstone to Storm's End with all, land")
    assert (game.realm.stags["Ana"], game.at("Storm's End")[0]) == (0, "Ana")


def test_oldtown_raises_two_knights_with_each_tax(game):
    game.give("Cy", "Oldtown").play(Cy="1 TAX\n2 TAX")
    assert game.at("Oldtown") == ("Cy", "4 knights")


def test_casterly_rock_raises_four_knights_if_something_is_bought(game):
    game.give("Bo", "Casterly Rock").play(Bo="1 BUY 1 siege at Riverrun\n2 BUY 1 footman at Riverrun")
    assert game.at("Casterly Rock") == ("Bo", "4 knights")


def test_casterly_rocks_holder_wins_ties_at_every_castle_but_not_in_the_field(game):
    game.give("Bo", "Casterly Rock").give("Bo", "the Dreadfort", "2f").give("Bo", "Moat Cailin", "2f")
    game.give("Ana", "Winterfell", "4f 1 siege")
    game.play(Ana="FRONT footmen\n1 SPLIT Winterfell: 2f 1 siege to the Dreadfort, 2f to Moat Cailin")
    assert (game.at("the Dreadfort"), game.at("Moat Cailin")) == (("Bo", "2 footmen"), ("Ana", "2 footmen"))
