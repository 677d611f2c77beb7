import pytest

from engine.game import language
from engine.rulesets.warden import WARDEN, events
from orders.reader import read

THREE = ("Ana", "Bo", "Cy")


def seats(game):
    return [house.seat for house in game.state.houses.values()]


def test_seats_apart_need_no_roll_and_score_nothing(march):
    game = march()
    game.play(Ana="SEAT Greywater Watch", Bo="SEAT Last Hearth")
    assert (seats(game), game.points, game.events(events.SeatsClashed)) == (["Marsh Kings", "Umbers"], (0, 0), [])


@pytest.mark.parametrize("first", ["Starks", "Towers"])
def test_the_same_or_adjacent_seats_clash_and_the_loser_takes_their_next_choice(march, first):
    game = march()
    game.rolls(2, 5)
    game.play(Ana=f"SEAT {first}, Glovers, Flints", Bo="SEAT Starks")
    assert seats(game) == ["Flints", "Starks"]


def test_a_loser_with_no_choice_left_is_asked_again(march):
    game = march()
    game.rolls(2, 5)
    game.play(Ana="SEAT Starks", Bo="SEAT Starks")
    assert game.game.standing.awaited == ("Ana",)
    assert "next to a rival's Seat" in game.problem("Ana", "SEAT Towers").reason


def test_the_map_has_room_for_six_seats_apart(march):
    game = march(seats=(*THREE, "Di", "Ed", "Flo"))
    wanted = ["Warg King", "Umbers", "Starks", "Ryders", "Marsh Kings", "Flints"]
    game.play(**{seat: f"SEAT {zone}" for seat, zone in zip(game.state.houses, wanted, strict=True)})
    assert (seats(game), game.events(events.SeatsClashed)) == (wanted, [])


def test_a_free_claim_scores_one_and_must_border_your_zones(march):
    game = march().position(Ana="Marsh Kings", Bo="Umbers")
    assert "does not border" in game.problem("Ana", "CLAIM Ryders").reason
    game.play(Ana="CLAIM Barrow Kings")
    assert (game.holder("Barrow Kings"), game.points) == ("Ana", (1, 0))


def test_queues_play_their_turns_until_one_runs_out(march):
    game = march().position(Ana="Marsh Kings", Bo="Umbers")
    game.play(Ana="CLAIM Barrow Kings, Ryders, Fishers", Bo="CLAIM Slates")
    assert (game.points, game.state.active, str(game.on_file["Ana"][0])) == ((2, 1), "Bo", "CLAIM Fishers")


def test_a_queue_stops_when_its_next_zone_is_taken(march):
    game = march().position(Ana="Marsh Kings", Bo="Umbers, Slates")
    game.play(Ana="CLAIM Barrow Kings, Starks, Towers", Bo="CLAIM Starks")
    assert (game.holder("Towers"), game.state.active, game.on_file.get("Ana")) == (None, "Ana", None)


def test_a_queue_stops_when_a_rival_comes_next_to_the_seat(march):
    game = march().position(Ana="Marsh Kings", Bo="Flints")
    game.play(Ana="CLAIM Barrow Kings, Ryders", Bo="CLAIM Lockes")
    assert (game.holder("Ryders"), game.state.active) == (None, "Ana")
    assert [event.why for event in game.events(events.PlanStopped)] == ["threat"]


def test_an_attack_must_border_your_zones(march):
    game = march().position(Ana="Marsh Kings", Bo="Umbers, Lockes")
    assert game.sight("Ana").view.targets == ["Lockes"]
    assert "does not border" in game.problem("Ana", "ATTACK Umbers").reason


def test_a_draw_gives_one_each_and_empties_the_zone(march):
    game = march().position(Ana="Marsh Kings", Bo="Umbers, Lockes")
    game.battle(None)
    assert (game.holder("Lockes"), game.points) == (None, (1, 1))


def test_fifteen_qualifies_and_only_the_first_there(march):
    game = march().position(Ana="Marsh Kings", Bo="Umbers")
    for house in game.state.houses.values():
        house.points = 13
    game.play(Ana="CLAIM Barrow Kings", Bo="CLAIM Slates")
    assert not game.state.houses["Ana"].qualified
    game.play(Ana="CLAIM Ryders", Bo="CLAIM Glovers")
    assert (game.points, [house.qualified for house in game.state.houses.values()]) == ((15, 15), [True, False])


def test_qualified_but_bordering_nobody_may_call_a_battle_for_no_zone(march):
    game = march().position(Ana="Marsh Kings", Bo="Umbers")
    assert game.problem("Ana", "ATTACK Bo")
    game.state.houses["Ana"].qualified = True
    game.play(Ana="ATTACK Bo")
    game.fight("Ana")
    assert (game.state.ending.name, game.holder("Umbers")) == ("decider", "Bo")


def test_taking_the_seat_wins_at_any_score(march):
    game = march().position(Ana="Marsh Kings", Bo="Lockes")
    game.battle("Ana", 1)
    assert (game.state.ending.name, game.state.ending.winners, game.points) == ("seat", ("Ana",), (1, 1))


def test_a_drawn_seat_empties_and_its_owner_may_retake_it_from_anywhere(march):
    game = march().position(Ana="Marsh Kings", Bo="Lockes")
    game.battle(None)
    assert game.zones("Bo") == set()
    game.play(Bo="CLAIM Lockes")
    assert (game.holder("Lockes"), game.state.ending) == ("Bo", None)


def test_an_empty_seat_claimed_by_the_rival_wins(march):
    game = march().position(Ana="Marsh Kings", Bo="Lockes")
    game.battle(None)
    game.play(Ana="CLAIM Lockes")
    assert game.state.ending.winners == ("Ana",)


def test_among_three_a_drawn_seat_holds(march):
    game = march(seats=THREE).position(Ana="Marsh Kings", Bo="Lockes", Cy="Umbers")
    game.battle(None)
    assert game.holder("Lockes") == "Bo"


def test_among_three_a_fallen_seat_puts_its_owner_out_and_the_last_standing_wins(march):
    game = march(seats=THREE).position(Ana="Marsh Kings", Bo="Lockes, Flints", Cy="Red Kings")
    game.battle("Ana")
    assert (game.state.houses["Bo"].out, game.holder("Flints"), game.state.active) == (True, None, "Cy")
    assert game.problem("Bo", "CLAIM Flints")
    game.play()
    game.battle("Ana")
    assert game.state.ending.winners == ("Ana",)


def test_among_three_the_lower_personal_count_sets_the_points(march):
    game = march(seats=THREE).position(Ana="Marsh Kings", Bo="Lockes", Cy="Umbers")
    game.state.houses["Ana"].battles, game.state.houses["Bo"].battles, game.state.battles_called = 7, 3, 9
    game.play(Ana="ATTACK Lockes")
    assert game.state.stakes.points == 40


def test_on_a_crowded_map_the_loser_of_a_clash_still_loses_the_zone(march):
    game = march(seats=(*THREE, "Di"))
    game.rolls(6, 1, 5, 4)
    game.play(Ana="SEAT Glovers", Bo="SEAT Barrow Kings", Cy="SEAT Red Kings", Di="SEAT Starks, Flints")
    assert seats(game) == ["Glovers", "Barrow Kings", "Red Kings", "Flints"]


def test_leaving_your_seat_empty_is_warned_of(march):
    game = march().position(Ana="Marsh Kings", Bo="Lockes, Flints")
    game.battle(None)
    assert (game.problem("Bo", "CLAIM Red Kings").warning, game.problem("Bo", "CLAIM Lockes")) == (True, None)


def test_a_claim_takes_no_fallback(march):
    game = march()
    (refusal,) = read("CLAIM Red Kings else Slates", language(WARDEN, game.game.book), game.sight().names()).refusals
    assert refusal.fix == "CLAIM Red Kings"
