import pytest


@pytest.mark.parametrize(("warband", "limit"), [("campaign", 36), ("guard 2", 24)])
def test_a_roster_is_added_up_and_refused_over_its_limit(game, warband, limit):
    game.send("Ana", f"UNIT {warband}: " + ", ".join(["Elite Riders 6 elf"] * (limit // 6)))
    assert f"{limit} of {limit}" in game.story("Ana")
    reason, fix = game.refusal("Ana", f"unit {warband} Scouts (2 pts) elf")
    assert (f"{limit + 2} points" in reason, fix) == (True, f"SWAP {warband}: Elite Riders for Scouts 2 elf")


@pytest.mark.parametrize(("dwarves", "warned"), [(2, False), (3, True)])
def test_under_three_quarters_of_one_race_is_a_warning(game, dwarves, warned):
    problem = game.problem("Ana", f"UNIT campaign: Elite Riders 6 Elf, Light Foot {dwarves} dwarf")
    assert bool(problem and problem.warning) == warned


def test_a_roster_is_secret_until_its_own_battle_opens(game):
    game.send("Ana", "UNIT campaign: Elite Riders 6 elf\nUNIT guard 1: Scouts 2 elf")
    assert "Elite" not in repr(game.sight("Bo").view) + game.story("Bo")
    assert "Elite Riders 6 elf" in game.turn(Bo="CHALLENGE Ana").page("Bo", "briefing")
    assert "Scouts" not in repr(game.sight("Bo").view)
    game.fight("B1", "Bo")
    game.send("Bo", "ASSAULT A1")
    assert "Scouts 2 elf" in game.page("Bo", "briefing")


def test_once_it_has_fought_a_type_new_to_that_warband_costs_1(game):
    game.send("Ana", "UNIT campaign: Light Foot 3 elf")
    game.turn(Bo="CHALLENGE Ana").send("Ana", "UNIT campaign: light foot 3 elf")
    assert game.ep("Ana") == (10,)
    game.send("Ana", "SWAP campaign: Light Foot for Scouts 2 elf")
    assert (game.ep("Ana"), "Scouts" in game.story("Bo")) == ((9,), False)
    game.send("Ana", "DROP campaign: scouts\nUNIT campaign: Scouts 2 elf")
    assert game.ep("Ana") == (9,)
    game.state.empires["Ana"].points = 0
    assert "costs 1 EP" in game.refusal("Ana", "UNIT campaign: Heavy Foot 4 elf")[0]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("UNIT campaign: Elite Riders", "not a unit's type"),
        ("UNIT guard: Scouts 2", "could be guard 1"),
        ("UNIT guard 4: Scouts 2", "could be guard 1"),
        ("DROP campaign: Scouts", "has no Scouts"),
    ],
)
def test_a_bad_roster_order_is_refused(game, typed, reason):
    assert reason in game.refusal("Ana", typed)[0]


def test_a_guards_roster_is_shown_with_its_hex(game):
    game.send("Ana", "UNIT guard 2: Scouts 2 elf")
    assert "guard 2 roster** (B1)" in game.page("Ana", "standings")
