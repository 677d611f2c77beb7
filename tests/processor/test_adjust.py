"""ADJUST, in each rule set that is played on a board."""

from random import Random

import pytest

from processor import record
from tests.club import text, to

FOUR = ("Ana", "Bo", "Cy", "Di")


def under_way(club, rules, players=FOUR, **file):
    """Bots play the opening phase."""
    club.found(rules=rules, players=players, **file)
    for name in players:
        orders = club.look(lambda match, name=name: match.sight(match.person_named(name)).bot(Random(name)))
        club.mail(name, "\n".join(map(str, orders)))
    club.wait(minutes=10)
    return club


def state(club):
    return club.look(lambda match: match.game.state)


def refusal(club, order, by="Gwen"):
    before = club.look(lambda match: (match.campaign.state, match.campaign.steps))
    receipt = club.receipt(by, order)
    assert club.look(lambda match: (match.campaign.state, match.campaign.steps)) == before
    return receipt


def test_warden_points_and_holders_are_published_with_the_reason_and_replay(north):
    attacker, _ = north.to_battle()
    zone = next(zone for zone, holder in north.view.zones.items() if zone in ("Umbers", "Fishers") and holder != "Bo")
    north.mail("Gwen", f"ADJUST ana's VP +2 Painted army.\nADJUST {zone} holder: bo Swapped at the club.")
    assert (north.view.houses["Ana"].points, north.view.zones[zone]) == (2, "Bo")
    report = text(to("Bo", north.mail(attacker, "CONCEDE B1"))[-1])
    assert "Gwen adjusted Ana: points from 0 to **2**" in report and "Swapped at the club." in report
    assert north.look(lambda match: record.verify(record.of(match), match.game.state))


def test_warden_refuses_what_would_break_the_rules(north):
    assert "until the North has been divided" in refusal(north, "ADJUST Ana points +1 Early.")
    north.to_battle()
    view = north.view
    assert "Only staff" in refusal(north, "ADJUST Ana points +1 Please.", by="Ana")
    assert "from 0 to -1" in refusal(north, "ADJUST Ana points -1 Late.")
    assert "a player's points, or a zone's holder" in refusal(north, "ADJUST Ana stags +1 Why not.")
    assert "reason must be given" in refusal(north, "ADJUST Ana points +1")
    assert "at stake in B1" in refusal(north, f"ADJUST {view.stakes.zone} holder nobody Tidying.")
    assert "Gwen is not a player" in refusal(north, "ADJUST Flints holder Gwen Mine now.")


def test_staff_who_play_leave_it_to_those_who_do_not(club):
    club.found(staff=("Ana", "Gwen"))
    club.to_battle()
    assert "Gwen must do this" in refusal(club, "ADJUST Ana points +9 I deserve it.", by="Ana")


def test_throne_stags_troops_and_holders(club):
    before = state(under_way(club, "throne"))
    capital = before.houses["Bo"].capital
    free = club.look(lambda match: next(at for at in match.book.territories if at not in before.realm.holders))
    assert "last Great Castle" in refusal(club, f"ADJUST {capital} holder Ana A coup.")
    assert "Give it a holder first" in refusal(club, f"ADJUST {free} knights +1 Hedge knights.")
    club.mail(
        "Gwen", f"ADJUST Ana stags to 7 A fine.\nADJUST {free} holder Bo A gift.\nADJUST {free} knight +2 Guards."
    )
    realm = state(club).realm
    assert (realm.stags["Ana"], realm.holders[free], realm.armies[free].knights) == (7, "Bo", 2)


def test_empires_points_and_hexes(club):
    before = state(under_way(club, "empires"))
    free = next(at for at in before.grid.land if at not in before.holders)
    assert "changes hands only in play" in refusal(club, f"ADJUST {before.empires['Bo'].city} holder Ana A coup.")
    assert "not a land hex" in refusal(club, "ADJUST Z99 holder Ana Beyond the edge.")
    club.mail("Gwen", f"ADJUST Ana EP +3 Painted.\nADJUST {free.lower()} holder Cy A gift.")
    after = state(club)
    assert (after.empires["Ana"].points, after.holders[free]) == (before.empires["Ana"].points + 3, "Cy")


@pytest.mark.parametrize(("shift", "size"), [("+9", 6), ("-9", 1)])
def test_saga_tells_an_armys_size_to_its_owner_alone(club, shift, size):
    under_way(club, "saga", ("Ana", "Bo"))
    assert "size is secret" in refusal(club, "ADJUST Red points to 4 A miscount.")
    mails = club.mail("Gwen", f"ADJUST Red points {shift} A miscount.")
    assert state(club).armies["Red"].points == size
    assert [mail["To"] for mail in mails if "now has" in text(mail)] == ["ana@players.example"]
