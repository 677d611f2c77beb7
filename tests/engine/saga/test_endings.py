import pytest

VILLAGES = ("Saltby", "Ashwick", "Kirkby", "Elmley")
NO_GARRISON = {"Blue": "I1", "Green": "I2", "White": "H1"}
NO_CREW = {"Red": "C7", "Black": "D7", "Gold": "E7"}


def test_plunder_takes_the_whole_turn_after_arriving(raid):
    assert raid.place(Red="C4").turn(Ana="MOVE A to Thorpe").state.plundered == ()
    assert raid.turn().state.plundered == ("Thorpe",)
    assert "ruin" in [piece.kind for piece in raid.sight().picture().pieces]


def test_a_battle_disturbs_it_even_if_won(raid):
    assert raid.place(Red="C5", Blue="D5").turn(Bo="MOVE A C5").fight("won").state.plundered == ()
    assert raid.turn().state.plundered == ("Thorpe",)


def test_a_broken_army_neither_plunders_nor_disturbs(raid):
    raid.place(Red="G2 2", Black="E6", Blue="D6 2").turn()
    assert (raid.state.battle, raid.state.plundered) == (None, ("Ashwick",))


@pytest.mark.parametrize(("before", "ending"), [(3, None), (4, ("villages plundered", "Ana"))])
def test_the_fifth_village_ends_it(raid, before, ending):
    raid.state.plundered = VILLAGES[:before]
    assert raid.place(Red="C5").turn().ending == ending


def test_the_castle_is_plundered_like_a_village(raid):
    assert raid.place(Red="G4", **NO_GARRISON).turn(Ana="MOVE A H4").ending is None
    assert raid.turn().ending == ("castle plundered", "Ana")


@pytest.mark.parametrize(
    ("crew", "orders", "ending"),
    [
        ({}, {}, ("ship plundered", "Bo")),
        ({"Gold": "A2 2"}, {}, ("ship plundered", "Bo")),
        ({"Gold": "A2 3"}, {}, None),
        ({}, {"Ana": "SAIL A3"}, None),
    ],
)
def test_the_ship_is_plundered_only_while_it_lies_still_and_unguarded(raid, crew, orders, ending):
    assert raid.place(Blue="B3", **NO_CREW | crew).turn(**orders).ending == ending


def test_a_base_outranks_the_villages(raid):
    raid.state.plundered = VILLAGES
    assert raid.place(Blue="B3", **NO_CREW | {"Red": "C5"}).turn().ending == ("ship plundered", "Bo")


def test_both_bases_is_a_draw(raid):
    assert raid.place(**NO_CREW | NO_GARRISON | {"Red": "H4", "Blue": "B3"}).turn().ending == ("both bases",)


@pytest.mark.parametrize(("left", "ending"), [(2, None), (1, ("vikings broken", "Bo"))])
def test_the_normans_win_when_the_vikings_cannot_form_an_army(b1, left, ending):
    assert b1.place(Black="A2 1", Gold=f"A2 {left}").fight("lost", 6, 0, *[1] * 6).ending == ending


def test_the_vikings_win_when_no_norman_is_left(b1):
    assert b1.place(Green=None, White=None).fight("won", 0, 6, *[1] * 6).ending == ("normans destroyed", "Ana")


def test_two_last_armies_that_destroy_each_other_draw(b1):
    b1.place(Green=None, White=None, Black=None, Gold=None).fight("draw", 6, 6, *[1] * 12)
    assert b1.ending == ("both spent",)


@pytest.mark.parametrize(("villages", "winner"), [(2, "Bo"), (3, "Ana")])
def test_when_time_runs_out_three_villages_win_for_the_vikings(raid_with, villages, winner):
    raid = raid_with(turns=2).turn()
    raid.state.plundered = VILLAGES[:villages]
    assert raid.turn().ending == ("time", winner)
