import pytest

from engine.rulesets.warden import events

TABLES = {
    "core": {
        1: ["Lannister Guardsmen", "Guard Captain"],
        2: ["Lannister Halberdiers", "Assault Veteran"],
        3: ["The Mountain's Men", "Turncoat"],
        4: ["Lannister Crossbowmen"],
        5: ["Poor Fellows"],
        6: "any core unit",
    },
    "special": {
        1: ["Pyromancers"],
        2: ["Knights of Casterly Rock"],
        3: ["Warrior's Sons", "Champion of the Faith"],
        4: ["Lannister Red Cloaks", "Sentinel Enforcer"],
        5: ["Lannisport City Watch"],
        6: ["House Clegane Brigands", "Clegane Butcher"],
    },
    "ncu": {
        2: ["Tywin Lannister"],
        3: ["Pycelle"],
        4: ["The High Sparrow"],
        5: ["Joffrey Baratheon"],
        6: ["Kevan Lannister"],
        7: ["Qyburn"],
        8: ["Tommen Baratheon"],
        9: ["Petyr Baelish"],
        10: ["Varys"],
        11: ["Roose Bolton"],
        12: ["Walder Frey"],
    },
    "attachment": {
        2: ["Sandor Clegane"],
        3: ["Tyrion Lannister"],
        4: "one of the Kingsguard",
        5: ["Gregor Clegane (Mounted)"],
        6: "one of Jaime Lannister's attachments",
        7: ["Qyburn", "Ser Robert Strong"],
        8: ["Addam Marbrand"],
        9: "any Bolton attachment",
        10: "any Lannister attachment",
        11: "any Neutral attachment",
        12: "any attachment",
    },
}


@pytest.fixture
def veterans(war):
    war.send("Ana", "FACTION Lannister")
    war.send("Bo", "FACTION Stark")
    war.battle(None)
    return war


@pytest.mark.parametrize(("table", "total"), [(table, total) for table, rows in TABLES.items() for total in rows])
def test_every_row_of_the_lannister_tables(veterans, table, total):
    veterans.rolls(*([total] if table in ("core", "special") else [total // 2, total - total // 2]))
    veterans.send("Ana", f"RECRUIT {table}")
    house = veterans.state.houses["Ana"]
    assert (list(house.recruits) or house.rewards[0].choice) == TABLES[table][total]


def test_each_battle_gives_each_side_one_reward_which_keeps(veterans):
    veterans.battle(None)
    for _ in range(2):
        veterans.send("Ana", "RECRUIT special")
    assert "no reward" in veterans.problem("Ana", "RECRUIT special").reason


def test_a_character_already_held_is_rerolled(veterans):
    veterans.send("Ana", "COMMANDER Tywin Lannister")
    veterans.rolls(1, 1, 1, 2)
    veterans.send("Ana", "RECRUIT ncu")
    assert veterans.events(events.Recruited) == [events.Recruited("Ana", "ncu", (2, 3), ("Pycelle",), None)]


def test_a_table_with_nobody_left_gives_a_free_choice(veterans):
    veterans.state.houses["Ana"].recruits = tuple(names[0] for names in TABLES["ncu"].values())
    veterans.send("Ana", "RECRUIT ncu")
    assert veterans.problem("Ana", "CHOOSE Shae") is None


def test_a_free_choice_must_be_rolled_first_and_holds_up_nothing(veterans):
    assert "a roll" in veterans.problem("Ana", "CHOOSE Pyromancers").reason
    veterans.rolls(6)
    veterans.send("Ana", "RECRUIT core")
    veterans.battle(None)
    veterans.send("Ana", "CHOOSE pyromancers")
    assert veterans.pool("Ana")[-1] == "Pyromancers"


def test_a_faction_with_no_tables_chooses_freely(veterans):
    assert "free choice" in veterans.problem("Bo", "RECRUIT core").reason
    veterans.send("Bo", "CHOOSE Umber Berserkers")
    assert veterans.pool("Bo") == ["Umber Berserkers"]


def test_a_faction_is_fixed_by_the_first_battle(veterans):
    assert "fixed" in veterans.problem("Ana", "FACTION Stark").reason


def test_lists_are_checked_against_the_pool_and_secret_until_both_are_in(veterans):
    veterans.send("Bo", "STARTER Sworn Swords, Outriders")
    veterans.play(Bo="ATTACK Umbers")
    assert "no Pycelle" in veterans.problem("Ana", "LIST Lannister Guardsmen, Pycelle").reason
    veterans.send("Ana", "LIST lannister guardsmen")
    assert veterans.told == []
    assert [veterans.sight(name).view.lists for name in ("Bo", "Gwen", None)] == [{}, {}, {}]
    veterans.send("Bo", "LIST Outriders")
    assert veterans.sight().view.lists == {"Ana": ("Lannister Guardsmen",), "Bo": ("Outriders",)}
    assert "revealed" in veterans.problem("Ana", "LIST Guard Captain").reason


@pytest.mark.parametrize(("boons", "points"), [(True, (2, 3)), (False, (2, 2))])
def test_winterfells_holder_scores_one_more_only_with_boons(steps, boons, points):
    game = steps(boons=boons).position(Ana="Umbers", Bo="Towers, Starks")
    game.play(Ana="ATTACK Towers")
    game.fight(None)
    assert game.points == points


def test_taking_white_harbour_gives_a_free_ncu_roll(steps):
    game = steps(boons=True)
    game.send("Ana", "FACTION Lannister")
    game.rolls(4, 6)
    game.play(Ana="PICK White Harbour", Bo="PICK Umbers")
    assert game.state.houses["Ana"].recruits == ("Varys",)


def test_the_free_roll_waits_for_a_faction(steps):
    game = steps(boons=True)
    game.play(Ana="PICK White Harbour", Bo="PICK Umbers")
    game.send("Ana", "FACTION Lannister")
    assert str(game.problem("Ana", "RECRUIT core").fix) == "RECRUIT ncu"
