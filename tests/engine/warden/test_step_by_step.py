from engine.events import Stalled
from engine.rulesets.warden import events
from engine.rulesets.warden.battle import army_points
from tests.club import EVERY_ZONE

HOLDS = {
    "Starks": "Winterfell",
    "Barrow Kings": "Barrowton",
    "Red Kings": "the Dreadfort",
    "Marsh Kings": "Greywater Watch",
    "Umbers": "Last Hearth",
    "Glovers": "Deepwood Motte",
    "Lockes": "White Harbour",
    "Slates": "Blackpool",
    "Flints": "Widow's Watch",
    "Ryders": "the Rills",
    "Fishers": "Stony Shore",
    "Warg King": "Sea Dragon Point",
    "Towers": "Torrhen's Square",
}


def test_the_map_has_thirteen_zones_each_named_by_its_hold_too(steps):
    board = steps().game.book.board
    assert {zone.name: zone.hold for zone in board.zones.values()} == HOLDS
    assert all(board.names.exact(hold) == zone for zone, hold in HOLDS.items())


def test_different_picks_claim_both_with_no_dice(steps):
    game = steps()
    game.play(Ana="PICK Marsh Kings", Bo="PICK Towers")
    assert (game.zones("Ana"), game.zones("Bo")) == ({"Marsh Kings"}, {"Towers"})
    assert not any(told.rolls for told in game.told)


def test_the_same_pick_with_4_4_then_2_5_goes_to_the_second_player(steps):
    game = steps()
    game.rolls(4, 4, 2, 5)
    game.play(Ana="PICK Towers", Bo="PICK Towers")
    assert (game.zones("Ana"), game.zones("Bo")) == (set(), {"Towers"})


def test_rounds_run_while_both_lists_last_and_then_more_is_asked(steps):
    game = steps()
    game.play(Ana="PICK Towers, Umbers, Slates, Flints", Bo="PICK Umbers, Starks")
    assert (game.zones("Ana"), game.zones("Bo")) == ({"Towers", "Slates"}, {"Umbers", "Starks"})
    assert (game.game.standing.phase, game.game.standing.awaited, game.on_file) == (2, ("Ana", "Bo"), {})


def test_full_lists_play_the_whole_draft_and_the_last_zone_is_rolled_for(steps):
    game = steps()
    game.rolls(1, 6, 6, 1)
    game.play(Ana=f"PICK {EVERY_ZONE}", Bo=f"PICK {', '.join(reversed(EVERY_ZONE.split(', ')))}")
    assert (len(game.zones("Ana")), len(game.zones("Bo")), game.holder("Ryders")) == (6, 7, "Bo")
    assert game.game.standing.awaited == ("Ana",)


def test_a_silent_player_gets_random_zones_to_the_end_of_the_rivals_list(steps):
    game = steps()
    game.rolls(1, 1)
    game.play(Ana="PICK Towers, Umbers")
    assert (game.zones("Ana"), game.zones("Bo")) == ({"Towers", "Umbers"}, {"Starks", "Barrow Kings"})


def test_a_claimed_zone_refuses_the_whole_list(steps):
    game = steps()
    game.play(Ana="PICK Towers", Bo="PICK Umbers")
    problem = game.problem("Ana", "PICK Starks, Umbers")
    assert (problem.reason, str(problem.fix)) == ("Umbers is already held by Bo.", "PICK Starks")


def test_any_rival_zone_may_be_attacked_but_not_your_own(war):
    assert war.problem("Ana", "ATTACK Marsh Kings") is None
    assert "your own" in war.problem("Ana", "ATTACK Umbers").reason


def test_the_winner_takes_the_zone_and_a_d3_and_the_loser_one_point(war):
    war.play(Ana="ATTACK Towers")
    war.fight("Ana", 3)
    assert (war.holder("Towers"), war.points) == ("Ana", (3, 1))
    assert [roll.sides for told in war.told for roll in told.rolls] == [3]


def test_a_draw_gives_two_each_and_the_defender_keeps_the_zone(war):
    war.play(Ana="ATTACK Towers")
    war.fight(None)
    assert (war.holder("Towers"), war.points) == ("Bo", (2, 2))


def test_turns_alternate_whoever_won(war):
    turns = []
    for _ in range(4):
        turns.append(war.state.active)
        war.battle("Ana", 1)
    assert turns == ["Ana", "Bo", "Ana", "Bo"]


def test_five_draws_make_ten_each_and_no_winner(war):
    for _ in range(5):
        war.battle(None)
    assert (war.points, war.state.ending) == ((10, 10), None)
    assert all(house.qualified for house in war.state.houses.values())


def test_a_win_from_nine_qualifies_and_the_next_win_in_defence_ends_it(war):
    war.state.houses["Ana"].points = 9
    war.battle("Ana", 1)
    assert (war.state.houses["Ana"].qualified, war.state.ending) == (True, None)
    war.battle("Ana", 1)
    assert (war.state.ending.name, war.state.ending.winners) == ("decider", ("Ana",))


def test_a_lost_decider_lets_the_rival_qualify_too(war):
    war.state.houses["Ana"].points, war.state.houses["Bo"].points = 9, 8
    war.battle("Ana", 1)
    war.battle("Bo", 2)
    assert war.state.ending is None
    assert all(house.qualified for house in war.state.houses.values())
    war.battle("Bo", 1)
    assert war.state.ending.winners == ("Bo",)


def test_the_points_ladder(war):
    assert [army_points(war.game.book, battle - 1) for battle in (1, 3, 4, 6, 7, 20)] == [30, 30, 40, 40, 50, 50]
    sizes = []
    for _ in range(7):
        war.play(**{war.state.active: "ATTACK Towers" if war.state.active == "Ana" else "ATTACK Umbers"})
        sizes.append(war.state.stakes.points)
        war.fight(None)
    assert sizes == [30, 30, 30, 40, 40, 40, 50]


def test_the_game_mode_is_one_even_draw_from_the_list(war):
    war.rolls(2)
    war.play(Ana="ATTACK Towers")
    assert war.state.stakes.game_mode == war.game.book.data.game_modes[1]
    assert [roll.sides for told in war.told for roll in told.rolls] == [len(war.game.book.data.game_modes)]


def test_silence_passes_and_two_rounds_of_it_stall_the_campaign(war):
    for _ in range(3):
        war.play()
        assert (war.state.battle, war.events(Stalled)) == (None, [])
    war.play()
    assert war.events(Stalled) == [Stalled(4)]


def test_with_no_target_the_turn_passes_and_the_landless_player_attacks(steps):
    game = steps().position(Bo="", Ana=EVERY_ZONE)
    game.play()
    assert game.events(events.Passed)[-1] == events.Passed("Ana", no_target=True)
    game.play(Bo="ATTACK Starks")
    assert game.state.battle.sides == ("Bo", "Ana")


def test_an_attack_written_ahead_waits_and_falls_back_in_private(war):
    war.play(Ana="ATTACK Towers")
    war.send("Bo", "ATTACK Towers else Umbers")
    war.fight("Bo")
    war.play()
    assert (war.state.battle.attacker, war.state.stakes.zone) == ("Bo", "Umbers")
    assert [told.to.seats for told in war.told if isinstance(told.event, events.FellBack)] == [("Bo",)]


def test_an_overtaken_attack_costs_no_turn(war):
    war.play(Ana="ATTACK Towers")
    war.send("Bo", "ATTACK Towers")
    war.fight("Bo")
    assert (war.state.battle, war.game.standing.awaited, war.on_file) == (None, ("Bo",), {})
