"""Absence, addresses, keys, resignation, autopilot and replacement."""

import pytest

from processor import campaigns
from processor.errors import UserError
from tests.club import EVERY_ZONE, address, campaign_toml, recipients, text, to

NEW = "new@players.example"


def deadline(club):
    return club.look(lambda match: match.campaign.deadline)


def test_extend_works_once_a_phase_and_is_capped(north):
    before = deadline(north)
    assert "at most 3 days" in north.receipt("Ana", "EXTEND 2 weeks")
    assert recipients(north.mail("Ana", "extend by 2 days")) == ["Ana", "Bo", "Gwen"]
    assert "once already" in north.receipt("Bo", "EXTEND 1 day")
    assert (deadline(north) - before).days == 2
    assert "Not read as orders" in north.receipt("Bo", "Extend my thanks to Gwen")


def test_extend_puts_back_a_battle(north):
    attacker, _ = north.to_battle()
    before = north.view.battle.next_date
    north.mail(attacker, "EXTEND 5 days")
    assert (north.view.battle.next_date - before).days == 5


def test_nobody_waits_for_or_chases_a_player_who_is_away(north):
    assert recipients(north.mail("Bo", "AWAY until 14 March")) == ["Bo", "Gwen"]
    north.mail("Ana", "PICK Towers")
    report = text(to("Ana", north.wait(minutes=10))[0])
    assert ("Bo is away, so the default" in report, north.look(lambda match: match.players[1].silences)) == (True, 0)
    assert "Your orders are due" in north.receipt("Bo", "BACK")


def test_a_new_address_needs_both_to_confirm(north):
    old_key = north.latest("Ana")
    north.mail("Ana", f"EMAIL {NEW}<mailto:{NEW}>")
    north.mail("New", "yes")
    assert north.look(lambda match: match.players[0].address) == address("Ana")
    sent = north.mail("Ana", "yes")
    assert "Your orders are due" in text(to("New", sent)[-1])
    north.mail("Ana", "PICK Umbers", old_key)
    north.mail("New", "PICK Towers")
    assert north.orders("Ana") == ["PICK Towers"]


def test_staff_can_move_a_player_whose_address_is_lost_and_a_stale_file_does_not_move_them_back(north):
    assert "Only staff" in north.receipt("Bo", f"EMAIL Ana {NEW}")
    north.mail("Gwen", f"EMAIL Ana {NEW}")
    assert "Gwen has changed your address" in text(to("Ana", north.mail("New", "yes"))[0])
    with north.home.match("north") as match:
        assert (campaigns.update_from(match, north.load(campaign_toml())), match.players[0].address) == ([], NEW)
    assert "Gwen changed Ana's email" in text(to("Bo", north.mail("Gwen", "RESOLVE"))[0])


@pytest.mark.parametrize("taken", [address("Bo"), "bo+x@players.example", "game+x@example.org"])
def test_an_address_in_use_is_refused(north, taken):
    assert "Not entered" in north.receipt("Ana", f"EMAIL {taken}")


def test_newkey_kills_every_earlier_key(north):
    old = north.latest("Ana")
    north.mail("Ana", "NEWKEY")
    new = north.latest("Ana")
    assert "held" in north.receipt("Ana", "PICK Umbers", old)
    north.mail("Ana", "PICK Towers", new)
    assert north.orders("Ana") == ["PICK Towers"]


def test_a_resignation_is_confirmed_and_a_bot_keeps_the_seat_until_someone_joins(north):
    assert "for good" in north.receipt("Bo", "RESIGN")
    assert north.orders("Bo") == []
    north.mail("Bo", "yes")
    assert "You have resigned" in north.receipt("Bo", "PICK Towers")
    north.mail("Ana", "PICK Towers")
    assert recipients(north.wait(minutes=10)) == ["Ana", "Gwen"]
    north.mail("Cy", "JOIN north as Cy", None)
    assert "REPLACE Bo with Cy" in text(to("Gwen", north.mail("Cy", "yes"))[0])
    north.mail("Gwen", "REPLACE Bo with Cy")
    assert list(north.view.houses) == ["Ana", "Cy"]


def test_with_no_staff_the_last_player_left_wins(club):
    club.found(staff=())
    club.mail("Bo", "RESIGN")
    assert "Ana wins, as the last player left" in text(to("Ana", club.mail("Bo", "yes"))[-1])


def test_autopilot_gives_orders_and_asks_for_the_dice_but_never_reports_a_result(north):
    north.mail("Gwen", "AUTOPILOT Bo On holiday.")
    north.mail("Ana", f"PICK {EVERY_ZONE}")
    while not north.view.battle:
        if north.view.active == "Ana":
            north.mail("Ana", "PASS")
        north.wait(minutes=10)
    assert (north.view.battle.auto, north.view.battle.reports) == (["Bo"], {})
    north.mail("Gwen", "AUTOPILOT Bo off")
    assert "not away, nor on autopilot" in north.receipt("Bo", "BACK")


def test_a_newcomer_gets_the_seat_its_secrets_and_a_full_phase_and_the_old_key_dies(north):
    north.mail("Ana", "PICK Towers")
    north.mail("Bo", "PICK Umbers")
    north.wait(minutes=10)
    north.mail("Bo", "PICK Starks")
    old_key, before = north.latest("Bo"), deadline(north)
    north.wait(days=2)
    sent = north.mail("Gwen", f"REPLACE Bo with Cy <{address('Cy')}> He has moved away.")
    assert "PICK Starks" in text(to("Cy", sent)[0])
    assert "Gwen gave Bo's seat to **Cy**" in text(to("Ana", sent)[0])
    assert ((deadline(north) - before).days, north.view.zones["Umbers"]) == (2, "Cy")
    assert north.mail("Bo", "PICK Slates", old_key) == []
    north.mail("Cy", "PICK Glovers")
    assert north.orders("Cy") == ["PICK Glovers"]


def test_a_seat_keeps_its_name_if_either_name_means_something_to_the_rules(north):
    assert "who plays as Bo" in north.receipt("Gwen", f"REPLACE Bo with Towers {address('Cy')}")
    north.mail("Cy", "PICK Towers")
    assert north.orders("Bo") == ["PICK Towers"]


@pytest.mark.parametrize("order", ["REPLACE Bo with Cy cy@x.example", "AUTOPILOT Bo", "FINISH", f"EMAIL Bo {NEW}"])
def test_neither_players_nor_staff_with_a_seat_may_step_in_where_other_staff_could(club, order):
    club.found(staff=("Ana", "Gwen"))
    steps = club.look(lambda match: match.campaign.steps)
    assert "Gwen must do this" in club.receipt("Ana", order)
    assert "Only staff" in club.receipt("Bo", order.replace("Bo", "Ana"))
    assert club.look(lambda match: match.campaign.steps) == steps


def test_a_lone_gm_who_plays_cannot_have_a_rivals_mail_sent_to_themselves(club):
    club.found(staff=("Ana",))
    for order in ("REPLACE Bo with Cy ana+2@players.example", "REPLACE Bo with Ana", "EMAIL Bo ana+2@players.example"):
        assert "Not entered" in club.receipt("Ana", order)


def test_a_lone_gm_who_plays_cannot_move_a_seat_whose_orders_are_in(club):
    club.found(staff=("Ana",))
    club.mail("Bo", "PICK Towers")
    for order in (f"REPLACE Bo with Cy {NEW}", f"EMAIL Bo {NEW}"):
        assert "Bo is playing this phase" in club.receipt("Ana", order)
    assert to("New", club.sent) == []


def test_a_report_that_is_sent_again_gives_the_deadline_as_it_now_is(north):
    north.mail("Gwen", "DEADLINE 2 March")
    assert "when it replies YES" in north.receipt("Gwen", f"EMAIL Bo {NEW}")
    copy, _ = to("New", north.mail("New", "YES"))
    assert "The deadline is now Tue 2 Mar" in text(copy)


def test_everyone_hears_at_once_when_a_rival_changes_an_address(club):
    club.found(staff=("Ana",))
    club.mail("Ana", f"EMAIL Bo {NEW}")
    assert "Ana changed Bo's email address" in text(to("Ana", club.mail("New", "YES"))[0])


def test_a_newcomer_is_welcomed_once_and_does_not_inherit_a_bots_orders(north):
    north.mail("Bo", "RESIGN")
    north.mail("Bo", "YES")
    (welcome,) = to("New", north.mail("Gwen", f"REPLACE Bo with Cy {NEW}"))
    assert "Your orders are due" in text(welcome)
    with pytest.raises(UserError, match="staff have replaced Bo"), north.home.match("north") as match:
        campaigns.update_from(match, north.load(campaign_toml()))


def test_autopilot_lifts_the_wait_of_a_player_who_has_gone(north):
    north.mail("Ana", "PICK Towers")
    north.mail("Bo", "WAIT")
    north.mail("Gwen", "AUTOPILOT Bo")
    north.wait(minutes=10)
    assert north.phase == 2
