import pytest

from engine.battles.battle import Battle, Report
from engine.playout import bot_book
from engine.rulesets.empires import EMPIRES, events, scoring
from engine.rulesets.empires.state import Stakes

DATA = bot_book(EMPIRES, 2, {}).data


def paid(base, *, allied=False, second=False, victory=False):
    stakes = Stakes("challenge", 1, second=("Ana",) * second, effects={"Ana": ("victory",) * victory})
    fight = Battle("B1", "Ana", "Bo", ally="Cy" if allied else None)
    return scoring.pay(DATA, fight, stakes, "Ana", base, won=base > 1).total


@pytest.mark.parametrize(
    ("points", "of_36", "of_24"),
    [(2, (0, 9), (0, 6)), (3, (10, 18), (7, 12)), (4, (19, 27), (13, 18)), (5, (28, 36), (19, 24))],
)
def test_the_bands(points, of_36, of_24):
    for fielded, ends in ((36, of_36), (24, of_24)):
        assert [scoring.victory_band(DATA.bands, killed, fielded).points for killed in ends] == [points, points]


@pytest.mark.parametrize("row", [(1, 0, 0, 0), (2, 1, 1, 4), (3, 2, 1, 5), (4, 3, 2, 6), (5, 4, 2, 7)])
def test_the_pay_when_allied_in_a_second_battle_and_with_event_4(row):
    base = row[0]
    assert (paid(base), paid(base, allied=True), paid(base, second=True), paid(base, victory=True)) == row


def test_an_allied_massacre_in_a_second_battle_with_event_4_pays_4_and_shows_its_sum(game):
    game.events_phase(Cy="victory against Di")
    game.turn(Ana="CHALLENGE Cy", Bo="CHALLENGE Di with Cy", Cy="CHALLENGE Di with Bo").fight("B2", "Bo", 36)
    assert game.ep("Cy") == (14,)
    assert "Cy earns 4 EP (5, less 1 as an ally, halved for a second battle, plus 2" in game.story()


@pytest.fixture
def two(game):
    return game.turn(Ana="CHALLENGE Bo; CHALLENGE Cy")


def test_the_order_of_reporting_changes_nothing(two):
    two.fight("B2", "Ana", 36)
    two.fight("B1", "Ana", 0)
    assert two.ep("Ana") == (10 + 2 + 2,)


@pytest.mark.parametrize(
    ("seat", "typed"),
    [
        ("Ana", "RESULT B1 won killed 22"),
        ("Ana", "result b1 won 22"),
        ("Ana", "result 1 I won, killed 22 points, lost 5"),
        ("Ana", "RESULT B1 Bo lost, Bo lost 22"),
        ("Bo", "RESULT B1 lost, I lost 22"),
        ("Bo", "RESULT B1 lost killed 22"),
        ("Bo", "RESULT B1 Ana won, I killed 9 and they killed 22"),
    ],
)
def test_a_report_as_people_type_it_waits_for_the_other_side(two, seat, typed):
    two.send(seat, typed)
    assert two.state.battles["B1"].reports == {seat: Report("Ana", {"Bo": 22})}
    assert "**Ana beat Bo**, with Bo losing 22 points" in two.story()
    assert "22 of 36 points is a major victory" in two.page("Bo", "todo")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("RESULT B1 won", "Say how many"),
        ("RESULT B1 lost, I killed 9", "Say how many"),
        ("RESULT B1 won killed 37", "cannot have lost 37"),
        ("RESULT B1 won 22-10", "not a loss in whole points"),
        ("RESULT B1 won killed 2.5", "not a loss in whole points"),
        ("RESULT B1 Cy won", "between Ana and Bo"),
        ("RESULT B9 draw", "open battles are B1 and B2"),
    ],
)
def test_a_bad_result_is_refused(two, typed, reason):
    assert reason in two.refusal("Ana", typed)[0]


def test_figures_that_differ_freeze_the_battle(two):
    two.send("Ana", "RESULT B1 won killed 22")
    assert two.refusal("Bo", "RESULT B1 lost")[1] == "RESULT B1 lost, I lost 22"
    two.send("Bo", "RESULT B1 lost, I lost 18")
    assert two.state.battles["B1"].frozen


def test_a_short_answer_is_taken_only_when_it_can_mean_one_battle(two):
    assert (two.sight("Ana").prompt().stem, two.sight("Bo").prompt().stem) == ("", "RESULT B1")
    two.send("Bo", "we drew")
    assert str(two.sight("Ana").prompt().yes) == "RESULT B1 draw"
    two.send("Cy", "won killed 3")
    assert two.sight("Ana").prompt().yes is None and "YES" not in two.page("Ana", "todo")


def test_conceding_is_a_narrow_win_and_pays_the_loser_nothing(two):
    two.send("Bo", "CONCEDE B1")
    assert two.ep("Ana", "Bo") == (12, 10)


@pytest.mark.parametrize(
    ("margin", "points"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4), (7, 5), (10, 5)]
)
def test_the_quick_resolvers_margin_gives_the_band(club_of, margin, points):
    game = club_of(battles="auto", start_points=0).events_phase()
    game.rolls(1, 1 + margin // 2, 1 + (margin + 1) // 2, 1, 1)
    assert game.turn(Ana="CHALLENGE Bo").ep("Ana", "Bo") == (points, 1)


def test_the_quick_resolvers_modifiers(club_of):
    game = club_of(battles="auto").events_phase(Ana="portal", Bo="cunning plan", Cy="deserters on Bo")
    game.send("Ana", "ASSAULT G1 if I win")
    game.rolls(1, 6, 6, 1, 1)
    assert [fought.modifiers for fought in game.turn(Ana="CHALLENGE Bo").events(events.QuickBattle)] == [
        {"Ana": {"portal": 1}, "Bo": {"cunning plan": 1, "deserters": -1}},
        {"Ana": {"size": 2}, "Bo": {}},
    ]
