import pytest

from engine.rulesets.houses import strength
from engine.rulesets.houses.realm import Character
from tests.engine.houses.court import Court


@pytest.mark.parametrize(("rank", "units"), [("royal", 7), ("great", 6), ("major", 5), ("knightly", 4), ("minor", 4)])
def test_rank_gives_the_number_of_units(rank, units):
    court = Court()
    court.do("Ana", f"FOUND Swann, Dorne, {rank}")
    assert court.types("Swann") == ["Infantry"] * units
    assert (court.realm.houses["Swann"].wealth, court.realm.members) == (1, {"Ana": "Swann"})


@pytest.mark.parametrize(
    ("regions", "specialty"),
    [
        (("North", "Dorne"), "Infantry"),
        (("Riverlands",), "Ranged"),
        (("Westerlands", "Reach", "Stormlands", "Vale"), "Mounted"),
        (("Iron Islands", "Crownlands"), "Ships"),
    ],
)
def test_each_region_has_its_specialty(regions, specialty):
    for region in regions:
        court = Court()
        court.do("Ana", f"FOUND Swann, {region}, minor")
        assert [(unit.name, unit.type) for unit in court.realm.units.values()][:2] == [
            ("Honor Guard", "Infantry"),
            (f"1st {specialty}", specialty),
        ]


def test_unit_sizes(court):
    sizes = {name: type.size.split()[0] for name, type in court.book.data.types.items()}
    assert sizes == {
        "Infantry": "100",
        "Ranged": "100",
        "Mounted": "20",
        "Ships": "5",
        "Support": "100",
        "Dragon": "one",
    }
    assert court.book.data.types["Ships"].size.endswith("crew of 20")


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("infantry", {"fighting", "tactics"}),
        ("ranged", {"marksmanship", "tactics"}),
        ("cavalry", {"equestrian", "tactics"}),
        ("ships", {"fighting", "tactics"}),
        ("support", {"tactics", "awareness"}),
        ("ranged with stealth", {"marksmanship", "stealth"}),
        ('ships "Sea Swans" with marksmanship and awareness', {"marksmanship", "awareness"}),
    ],
)
def test_a_new_unit_has_two_skills_at_two(court, typed, skills):
    court.do("Ana", f"RECRUIT {typed}")
    assert {name: level for name, level in court.unit("U10").levels.items() if level} == dict.fromkeys(skills, 2)


def test_founding_units_may_have_their_skills_named_until_they_improve():
    court = Court()
    court.do("Ana", "FOUND Swann, Vale, minor\nSKILLS Honor Guard fighting, awareness\nTRAIN 1st Mounted equestrian")
    assert (court.unit("U1").awareness.level, court.unit("U1").tactics.level) == (2, 0)
    assert "no longer a new unit" in court.refusal("Ana", "SKILLS U2 stealth")


def test_health_follows_the_best_skill_armor_and_a_character(court):
    healths = [court.health("U2")]
    for typed in ("TRAIN U2 stealth\n" * 5, "ARMOR U2", "CHARACTER Sera: none\nATTACH Sera to U2"):
        court.do("Ana", typed)
        healths.append(court.health("U2"))
    assert healths == [2, 5, 7, 8]


def test_health_is_at_least_two(court):
    court.do("Gwen", 'GRANT Swann infantry "Rabble" fighting 0, tactics 1')
    assert court.health("U10") == 2


@pytest.mark.parametrize(
    ("advantages", "attack"),
    [
        ((), 1),
        (("Alert",), 2),
        (("Alert", "Skinchanger"), 2),
        (("Valyrian steel",), 2),
        (("Green Dreams", "Valyrian steel"), 3),
        (("Handsome",), 1),
    ],
)
def test_a_characters_attack(court, advantages, attack):
    assert strength.attack(court.book, Character("Swann", "Ana", advantages)) == attack


def test_a_character_gives_one_defense_and_a_unit_takes_one_character(court):
    court.do("Ana", "CHARACTER Sera: Alert\nCHARACTER Tom: none\nATTACH Sera to U2")
    assert [strength.defense(court.book, court.unit(id)) for id in ("U1", "U2")] == [0, 1]
    assert "a unit takes one character" in court.refusal("Ana", "ATTACH Tom to U2")
    court.do("Ana", "ATTACH Sera to U1")
    assert [court.unit(id).character for id in ("U1", "U2")] == ["Sera", None]


def test_training_stops_at_seven_and_each_gain_names_its_request(court):
    first = court.do("Ana", "TRAIN Honor Guard fighting\n" * 4)
    last = court.do("Ana", "TRAIN Honor Guard fighting")
    assert court.unit("U1").fighting.level == 7
    assert court.unit("U1").fighting.earned == f"training ({first}), " * 4 + f"training ({last})"
    assert "no skill rises above +7" in court.refusal("Ana", "TRAIN Honor Guard fighting")


def test_a_dragon_has_the_figures_that_staff_give_and_never_improves(court):
    court.do("Gwen", 'GRANT Swann dragon "Ember" fighting 6, health 12 rider Sera')
    assert (court.unit("U10").levels["fighting"], court.health("U10"), court.unit("U10").rider) == (6, 12, "Sera")
    for typed in ("TRAIN Ember fighting", "ARMOR Ember"):
        assert "dragons gain nothing" in court.refusal("Ana", typed)


def test_a_renamed_honor_guard_is_still_one(court):
    court.do("Ana", 'RENAME Honor Guard "White Swans"\nEQUIP U1 plate and halberds')
    assert (court.unit("U1").name, court.unit("U1").equipment) == ("White Swans (Honor Guard)", "plate and halberds")
    assert [str(court.read("Ana", f"ARMOR {name}")[0]) for name in ("honour guard", "white swans")] == ["ARMOR U1"] * 2


def test_members_share_a_house_and_may_move(court):
    court.do("Cy", "ENTER Swann as Sera")
    court.do("Cy", "TRAIN Honor Guard fighting")
    assert court.unit("U1").fighting.level == 3
    court.do("Cy", "ENTER Caron")
    assert (court.realm.members["Cy"], court.realm.characters["Sera"].house) == ("Caron", "Swann")


@pytest.mark.parametrize(
    ("who", "typed", "rule"),
    [
        ("Cy", "TRAIN U1 fighting", "Cy is in no House"),
        ("Cy", "FOUND swann, Vale, minor", "There is a House Swann already"),
        ("Cy", "FOUND Tarth, Vale, minor with ranged, ranged, ranged", "2 bonus units, not 3"),
        ("Cy", "FOUND Tarth, Vale, minor with dragon", "never a bonus unit"),
        ("Cy", "FOUND U7, Vale, minor", "could not be typed"),
        ("Cy", "FOUND Yourname, Vale, minor", "a name of your own"),
        ("Cy", "FOUND Tarth, Essos, minor", "no region called"),
        ("Ana", "ENTER Swann", "a member of House Swann already"),
        ("Ana", "TRAIN U6 fighting", "Swann has no unit U6"),
        ("Ana", "TRAIN Ranged fighting", "could be 1st Ranged or 2nd Ranged"),
        ("Ana", "ARMOR U2\nARMOR U2", "improved only once"),
        ("Ana", "RECRUIT dragon", "Only staff grant one"),
        ("Ana", "RECRUIT Honor Guard", "still stands"),
        ("Ana", 'RECRUIT infantry "Second Honor Guard"', "A House has one Honor Guard"),
        ("Ana", "RECRUIT ranged with stealth, tactics, fighting", "two skills"),
        ("Ana", "SPEND 20 trophies on wealth", "House Swann has 0"),
        ("Ana", "WAR on Swann with U1", "on itself"),
        ("Ana", "FORTIFY none", "so already"),
        ("Gwen", "TRAIN U1 fighting", "Only a player"),
        ("Gwen", "ADJUST Swann trophies -1 a slip", "cannot fall below 0"),
        ("Gwen", "ADJUST U1 fighting +6 a slip", "from 0 to 7"),
        ("Gwen", "ADJUST Swann wealth 3 a slip", "needs a figure and then a sign"),
        ("Gwen", 'GRANT Swann dragon "Ember"', "its figures and its rider"),
    ],
)
def test_the_impossible_is_refused_with_its_rule_and_never_filed(court, who, typed, rule):
    assert rule in court.refusal(who, typed)
    assert (court.game.queue.filed, court.told) == (2, [])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("found House Tarth of the Stormlands, major house", "FOUND House Tarth, Stormlands, major"),
        (
            "Found Harlaw iron islands minor with ship and archers",
            "FOUND Harlaw, Iron Islands, minor with Ships, Ranged",
        ),
        ("train the honour guard in Fighting +1", "TRAIN U1 fighting"),
        ("Please train u 2 equestrain", "TRAIN U2 equestrian"),
        ("armour 3", "ARMOR U3"),
        ("recruit archers called Marcher Bows", 'RECRUIT Ranged "Marcher Bows"'),
        ("RENAME 1st Ranged to “Black Swans”", 'RENAME U3 "Black Swans"'),
        ("war against House Caron with u1 u2 and 1st Support", "WAR on Caron with U1, U2, U5"),
        ("character Sera Swann: alrt and valyrian steel sword", "CHARACTER Sera Swann: Alert, Valyrian steel"),
        ("WAR on Caron with U1-U3, 5", "WAR on Caron with U1, U2, U3, U5"),
        ("CHARACTER Jo: no Valyrian steel", "CHARACTER Jo: none"),
        ("capture U9 from battle 4", "CAPTURE U9 B4"),
        ("spend 1 trophy for a new sept", "SPEND 1 trophy on a new sept"),
        ("Adjust House Swann wealth −1 for the armor", "ADJUST Swann wealth -1 for the armor"),
        ("approve 7 and 8", "APPROVE R7, R8"),
        ("APPROVE r7 R8. Well told", "APPROVE R7, R8 Well told"),
        ("APPROVE R7 2 Wealth is owed", "APPROVE R7 2 Wealth is owed"),
        ("deny r7 too dear\napprove r8", "DENY R7 too dear | APPROVE R8"),
        ("APPROVE R7; APPROVE R8", "APPROVE R7 | APPROVE R8"),
        ("APPROVE R7 and DENY R8 no", "APPROVE R7 | DENY R8 no"),
        ("STORY One.\n\nTwo; three.\nARMOR U3", "STORY One.\n\nTwo; three. | ARMOR U3"),
    ],
)
def test_orders_as_people_type_them(court, typed, meant):
    assert " | ".join(map(str, court.read("Ana", typed))) == meant


@pytest.mark.parametrize("typed", ["Approve R7?", "approve R7 if he pays", "Note that I am away", "APPROVE R7-R9"])
def test_a_doubtful_decision_is_none(court, typed):
    assert court.refusal("Gwen", typed) in ("not read", "Name each request, as in R7, R8.")
