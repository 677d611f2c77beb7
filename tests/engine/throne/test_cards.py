from collections import Counter
from itertools import combinations

import pytest

from engine.events import PUBLIC
from engine.rulesets.throne import events
from engine.rulesets.throne.hand import FACES

MARCH = "MOVE 2 Winterfell to Moat Cailin"


def played(game, seat):
    return [event.card for event in game.events(events.Played) if event.seat == seat]


def test_capitals_go_by_rank_clashes_by_roll_off_and_the_rest_at_random(table):
    game = table(seated=False)
    assert "Nobody may start in Harrenhal" in game.refusal("Ana", "CAPITAL Harrenhal, Pyke")
    game.rolls(2, 5, 1)
    game.close(Ana="CAPITAL Pyke, Oldtown", Bo="CAPITAL Pyke", Cy="CAPITAL Sunspear")
    taken = {event.seat: (event.castle, event.at_random) for event in game.events(events.CapitalTaken)}
    assert (taken["Ana"], taken["Bo"], taken["Di"]) == (("Oldtown", False), ("Pyke", False), ("Winterfell", True))
    assert (game.at("Pyke"), set(game.realm.stags.values())) == (("Bo", "10 footmen"), {5})


def test_the_hand_is_every_pair_and_two_more_and_comes_back_when_empty(game):
    deck = Counter(["move/tax", "move/spend", *map("/".join, combinations(FACES, 2))])
    spent = []
    for _ in range(4):
        game.play()
        spent += played(game, "Ana")
    assert Counter(spent) == Counter(game.state.houses["Ana"].hand) == deck


def test_the_three_cards_are_found_together(game):
    game.amend("Ana", hand=("move/tax", "tax/first", "split/spend"))
    game.close(Ana=f"1 TAX\n2 {MARCH}\n3 BUY 1 footman")
    assert played(game, "Ana") == ["tax/first", "move/tax", "split/spend"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (f"1 {MARCH}\n2 {MARCH}", "No three of your cards"),
        ("1 TAX else BUY 1 footman", "no tax/spend card left"),
        ("1 move/tax: FIRST", "move/tax has no first face"),
        (f"1 {MARCH} else {MARCH}", "other face"),
        ("4 TAX", "1, 2 or 3"),
    ],
)
def test_an_illegal_card_is_refused_with_a_line_that_is_legal(game, typed, reason):
    game.amend("Ana", hand=("move/tax", "tax/first", "split/spend"))
    problem = game.problem("Ana", typed)
    assert reason in problem.reason
    assert game.problem("Ana", "\n".join([*typed.splitlines()[:-1], str(problem.fix)])) is None


def test_cards_are_played_in_seat_order_and_the_last_first_wins(game):
    game.play(Di="1 FIRST", Cy="2 FIRST")
    assert [event.seat for event in game.events(events.Played)] == ["Ana", "Bo", "Cy", "Di"] * 3
    assert game.state.order == ("Cy", "Di", "Ana", "Bo")


def test_a_fallback_runs_on_the_other_face_and_only_its_owner_learns_why(game):
    game.play(Bo="1 BUY 1 siege else TAX\n2 TAX else FIRST\n3 BUY 9 ships")
    assert played(game, "Bo")[:2] == ["tax/spend", "tax/first"]
    assert (game.realm.stags["Bo"], game.state.order[0], len(game.state.houses["Bo"].hand)) == (15, "Ana", 9)
    assert not any(isinstance(told.event, events.FellShort) for told in game.told if told.to.includes(PUBLIC))
    assert [event.fell_back for event in game.events(events.FellShort)] == [True, False]


def test_the_silent_tax_where_they_can(game):
    game.amend("Bo", hand=("split/first", "move/tax", "move/split", "tax/spend", "move/first", "move/spend"))
    game.close()
    assert game.realm.stags["Bo"] == 5 + 2 * 5


def test_actions_that_no_three_cards_can_play_give_way_from_the_last(game):
    game.amend("Ana", hand=("move/split", "tax/first", "split/spend"))
    game.close(Ana=f"1 {MARCH}\n2 {MARCH}")
    assert game.at("Moat Cailin") == ("Ana", "2 footmen")
    assert "no card left" in game.events(events.FellShort)[0].reasons[0]


def test_a_later_card_is_warned_of_where_a_first_is_refused(game):
    assert "costs 20" in game.refusal("Ana", "1 BUY 1 siege")
    assert game.problem("Ana", "2 BUY 1 siege").warning
    assert game.problem("Ana", f"1 {MARCH}\n2 MOVE all Moat Cailin to the Neck") is None
    assert "not next to" in game.refusal("Ana", "3 MOVE all Winterfell to Sunspear")
    assert "In the fallback" in game.refusal("Ana", "3 TAX else MOVE all Winterfell to Sunspear")


def test_a_march_with_no_origin_starts_from_the_one_stack_that_can_make_it(game):
    game.play(Ana="1 move 4 to moat cailin\n2 move 1 to the neck")
    assert (game.at("Moat Cailin"), game.at("the Neck")) == (("Ana", "3 footmen"), ("Ana", "1 footman"))
    assert "None of your troops can reach Sunspear" in game.refusal("Ana", "move 1 to sunspear")


def test_a_march_that_two_stacks_could_make_is_refused_and_offered_an_origin(game):
    game.give("Ana", "Barrowton", "1f")
    assert "Winterfell or Barrowton" in game.refusal("Ana", "3 move 2 to moat cailin")
    assert str(game.problem("Ana", "move 2 to moat cailin").fix) == "1 MOVE 2 troops Winterfell to Moat Cailin"


def test_the_forecast_gives_the_treasury_after_each_card_and_the_odds_of_each_battle(game):
    game.give("Ana", "Darry", "10f")
    orders = game.orders("Bo", "1 TAX\n2 MOVE all Riverrun to Darry\n3 BUY 2 knights")
    forecast = game.sight("Bo").forecast(orders)
    assert (forecast.complete, [turn.stags for turn in forecast.turns]) == (True, [10, 10, 4])
    assert round(forecast.battles(game.book)[0].chance, 6) == 0.800420
    assert not game.sight("Bo").forecast(orders[:2]).complete
    assert game.at("Riverrun") == ("Bo", "10 footmen")


def test_the_forecast_allows_for_the_players_own_front_and_not_a_rivals(game):
    def chance(front):
        orders = game.orders("Bo", f"1 MOVE all Riverrun to Darry\n{front}")
        return game.sight("Bo").forecast(orders).battles(game.book)[0].chance

    game.give("Ana", "Darry", "2f 2k").give("Bo", "Riverrun", "2f 2k")
    usual, footmen_first = chance(""), chance("FRONT footmen")
    assert footmen_first != pytest.approx(usual, abs=0.01)
    game.play(Ana="FRONT footmen")
    assert chance("") == usual
    game.play(Bo="FRONT footmen")
    assert chance("") == footmen_first


def test_the_round_that_is_offered_marches_from_a_stack_with_room_and_overland(game):
    game.give("Ana", "Darry").give("Ana", "the Twins").give("Ana", "Barrowton").give("Bo", "Flint's Finger", "2f")
    assert str(game.sight("Bo").prompt().lines[0]) == "1 MOVE half Flint's Finger to the Neck"


def test_a_wrong_number_is_never_mended_with_one_that_is_taken(game):
    assert str(game.problem("Ana", "1 TAX\n3 TAX\n4 FIRST").fix) == "2 FIRST"
    assert game.problem("Ana", "1 TAX\n2 TAX\n3 TAX\n4 FIRST").fix is None


def test_at_the_slower_pace_an_early_action_is_offered_only_what_would_serve_it(table):
    game = table(pace="card")
    assert game.problem("Ana", f"2 {MARCH} else FIRST").fix.cards[1] == "move/first"
    game.close()
    problem = game.problem("Ana", "1 TAX\n2 BUY 1 knight")
    assert ("still face down" in problem.reason, problem.fix) == (True, None)


def test_at_the_slower_pace_cards_are_locked_in_secret_and_each_has_a_phase(table):
    game = table(pace="card")
    assert "Lock your three cards first" in game.refusal("Ana", "TAX")
    assert "too few" in game.refusal("Ana", "CARDS tax/first, first/tax, move/tax")
    game.close(Ana="cards tax/move, spend/first and split/tax")
    assert game.sight("Bo").view.houses["Ana"].hand == game.book.data.deck
    assert "card 1 is move/tax" in game.refusal("Ana", "FIRST")
    game.give("Bo", "Moat Cailin", "1f").close(Ana=MARCH)
    assert (played(game, "Ana"), game.events(events.Fought)) == (["move/tax"], [])
    game.close(Ana="FIRST")
    game.close()
    assert (played(game, "Ana"), game.at("Moat Cailin")[0]) == (["split/tax"], "Ana")
    assert game.game.standing.title == "Spring, round 2: the cards"


def test_every_event_card_is_drawn_before_any_comes_again(table):
    game, drawn = table(events=True), []
    for _ in game.book.data.events:
        game.play()
        drawn += [event.name for event in game.events(events.EventDrawn)]
    assert sorted(drawn) == sorted(game.book.data.events)


@pytest.mark.parametrize(
    ("name", "stags", "troops"),
    [
        ("A Long Harvest", 5 + 6 - 3, "10 footmen and 1 knight"),
        ("The Iron Bank Calls", 0 + 5 - 3, "10 footmen and 1 knight"),
        ("A Loan from Braavos", 25 + 5 - 3, "10 footmen and 1 knight"),
        ("The Banners Are Called", 7, "13 footmen and 1 knight"),
        ("The Pale Mare", 7, "8 footmen and 1 knight"),
        ("Lame Horses", 5, "10 footmen and 1 knight"),
    ],
)
def test_what_event_cards_do(table, name, stags, troops):
    game = table(events=True)
    game.rolls(list(game.book.data.events).index(name) + 1)
    game.play()
    game.state.events_drawn = tuple(other for other in game.book.data.events if other != "Gales")
    game.play(Bo="1 TAX\n2 BUY 1 knight")
    assert (game.realm.stags["Bo"], game.at("Riverrun")[1]) == (stags, troops)
