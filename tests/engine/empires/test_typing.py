"""Orders as people type them."""

import pytest


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("CHALLENGE Bo with Cy for F6", "CHALLENGE Bo for F6 with Cy"),
        ("challenge Bo with Cy for hex f 6, 20 + 16", "CHALLENGE Bo for F6 with Cy 20 + 16"),
        ("CHALLENGE Bo with Cy 20+16 over F6", "CHALLENGE Bo for F6 with Cy 20 + 16"),
        ("attack Bo F6", "CHALLENGE Bo for F6"),
        ("Move my warband to D2 via C2", "MOVE C2 D2"),
        ("MOVE from B2 to D2 through C2", "MOVE B2 C2 D2"),
        ("EVENT 1. mine 2. plague on Bo's warband", "EVENT mine, plague on Bo"),
        ("EVENT 7. mine, 10. portal", "EVENT mine, portal"),
        ("EVENT diplomacy with Bo", "EVENT diplomacy on Bo"),
        ("EVENT storm north east on Bo", "EVENT divine intervention on Bo NE"),
        ("UNIT campaign: 2x Scouts 2 elf", "UNIT campaign: Scouts 2 elf, Scouts 2 elf"),
        ("UNIT guard 1: 2 Scouts 2", "UNIT guard 1: Scouts 2, Scouts 2"),
        ("UNIT guard 1: Scouts x2 (2 pts) elf", "UNIT guard 1: Scouts 2 elf, Scouts 2 elf"),
        ("RESULT B1 won, killed 22 of 36 points", "RESULT B1 won killed 22"),
        ("Refuse B1", "DECLINE B1"),
    ],
)
def test_an_order_is_read_as_meant(game, typed, read):
    assert [str(entry.order) for entry in game.read("Ana", typed).entries] == [read]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Attack F6", "Name the player first"),
        ("CHALLENGE Bo for the hill", "is not a hex"),
        ("CHALLENGE Bo for F6 F7", "more than this order takes"),
        ("CHALLENGE Bo and Cy", "a CHALLENGE of their own"),
        ("move c2 and claim the hill", "CLAIM is another order"),
        ("EVENT none", "send PASS"),
        ("UNIT campaign: Scouts x2 elf", "not a unit's type, points and race"),
    ],
)
def test_a_refusal_says_what_to_do(game, typed, reason):
    assert reason in game.refusal("Ana", typed)[0]
