"""Deadlines, reminders, grace and pauses. The clock starts on a Monday at noon, so orders are due on Thursday."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from processor import schedule, status
from processor.errors import ChannelDown
from tests.club import recipients, text, to

LONDON = ZoneInfo("Europe/London")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("rhythm", "now", "deadline"),
    [
        ("3 days", "2027-03-01 23:30", "2027-03-04 20:00"),
        ("3 Days", "2027-03-26 10:00", "2027-03-29 19:00"),  # Across the spring change.
        ("1 week", "2027-10-28 10:00", "2027-11-04 20:00"),  # Across the autumn one.
        ("36 hours", "2027-03-01 10:00", "2027-03-02 22:00"),
        ("Wed, Sun 20:00", "2027-03-01 10:00", "2027-03-03 20:00"),
        ("wednesday and sunday at 8pm", "2027-03-03 10:00", "2027-03-07 20:00"),  # Tonight is under half a period away.
        ("Mon, Tue 20:00", "2027-03-01 20:00", "2027-03-02 20:00"),
        ("Sun 01:30", "2027-10-31 00:30", "2027-11-07 01:30"),  # 01:30 comes twice that night, and counts once.
        (
            "Sun 01:30",
            "2027-03-22 10:00",
            "2027-03-28 01:30",
        ),  # And not at all that night, yet the week is not skipped.
    ],
)
def test_the_next_deadline(rhythm, now, deadline):
    assert schedule.rhythm(rhythm).after(utc(now), LONDON) == utc(deadline)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 hours", "2027-06-07 14:00"),
        ("tomorrow 9am", "2027-06-08 08:00"),
        ("Friday", "2027-06-11 19:00"),
        ("monday 10:00", "2027-06-14 09:00"),
        ("14 June 18:30", "2027-06-14 17:30"),
        ("2027-07-02 20:00 UTC", "2027-07-02 20:00"),
        ("20/06/2027", "2027-06-20 19:00"),
    ],
)
def test_a_deadline_as_staff_type_it(typed, meant):
    assert schedule.moment(typed, utc("2027-06-07 12:00"), LONDON) == utc(meant)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("07/08/2027", "day/month"),
        ("1 June", "not within"),
        ("soon", "not a time"),
        ("9", "several"),
        ("Friday 20:00 CST", "TIMEZONE"),
    ],
)
def test_an_unclear_deadline_is_not_guessed(typed, why):
    with pytest.raises(ValueError, match=why):
        schedule.moment(typed, utc("2027-06-07 12:00"), LONDON)


@pytest.fixture
def all_in(north):
    north.mail("Ana", "PICK Towers")
    north.mail("Bo", "PICK Umbers")
    return north


def test_everyone_in_resolves_a_settling_time_after_the_last_order(all_in):
    all_in.wait(minutes=9)
    all_in.mail("Bo", "PICK Slates")
    assert all_in.wait(minutes=9) == []
    assert recipients(all_in.wait(minutes=1)) == ["Ana", "Bo", "Gwen"]
    assert (all_in.view.zones["Slates"], all_in.wait(minutes=30)) == ("Bo", [])


@pytest.mark.parametrize(("delay", "lift"), [("WAIT", "READY"), ("FACTION", "STATUS")])
def test_wait_or_a_refused_line_stops_early_resolution_until_lifted(all_in, delay, lift):
    all_in.mail("Ana", delay)
    assert all_in.wait(hours=5) == []
    all_in.mail("Ana", lift)
    assert all_in.phase == 2


def test_wait_does_not_outlast_the_deadline(all_in):
    all_in.mail("Ana", "WAIT")
    all_in.wait(days=3, hours=8)
    assert all_in.phase == 2


def test_the_inbox_is_drained_before_an_early_resolution(all_in):
    all_in.now = utc("2027-03-01 13:00")
    all_in.post("Ana", "PICK Starks")
    all_in.wait(hours=1)
    assert all_in.view.zones["Starks"] == "Ana"


@pytest.mark.parametrize(("arrives", "holder"), [("2027-03-04 19:59", "Ana"), ("2027-03-04 20:01", None)])
def test_lateness_is_judged_by_arrival_however_late_the_mail_is_read(all_in, arrives, holder):
    all_in.now = utc(arrives)
    all_in.post("Ana", "PICK Starks")
    all_in.wait(days=1)
    assert (all_in.phase, all_in.view.zones["Starks"], all_in.orders("Ana")) == (2, holder, [])


def test_nothing_resolves_while_the_inbox_cannot_be_read(all_in, monkeypatch):
    def down(since):
        raise ChannelDown("down")

    monkeypatch.setattr(all_in.loop.inbox, "unread", down)
    with pytest.raises(ChannelDown):
        all_in.wait(days=9)
    assert all_in.phase == 1
    assert all_in.look(lambda match: status.outages(match.sitting)) == [
        "Reading mail has failed since 2027-03-10 12:00 UTC: down"
    ]
    monkeypatch.undo()
    all_in.loop.read_and_resolve()
    assert (all_in.phase, all_in.look(lambda match: status.outages(match.sitting))) == (2, [])


def test_one_reminder_one_grace_period_and_then_the_default(north):
    north.mail("Ana", "PICK Towers")
    assert north.wait(days=2, hours=7) == []
    assert [(mail["To"][:2], "reminder" in mail["Subject"]) for mail in north.wait(hours=1)] == [("bo", True)]
    assert north.wait(hours=23) == []
    (last_call,) = north.wait(hours=1)
    assert "Fri 5 Mar, 20:00" in text(last_call)
    assert north.wait(hours=23) == []
    assert "Bo had no orders in" in text(to("Ana", north.wait(hours=1))[0])


def test_a_short_phase_is_reminded_halfway_and_its_grace_is_no_longer_than_itself(club):
    club.found(head='deadline = "4 hours"')
    club.mail("Ana", "PICK Towers")
    assert [len(club.wait(hours=hours)) for hours in (1, 1, 2, 3, 1)] == [0, 1, 1, 0, 3]


def test_a_reminder_that_is_no_longer_true_is_dropped(north):
    north.now = utc("2027-03-03 21:00")
    north.loop.read_and_resolve()
    assert [mail["Auto-Submitted"] for mail in to("Ana", north.mail("Ana", "PICK Towers"))] == ["auto-replied"]


def silent_phase(club, **orders):
    for name, order in orders.items():
        club.mail(name, order)
    return club.wait(days=4) + club.wait(days=1)


def test_staff_are_told_of_silence_twice_running_but_pass_is_not_silence(north):
    def anas_pick():
        return "PICK " + next(zone for zone, holder in north.view.zones.items() if not holder)

    silent_phase(north, Ana=anas_pick())
    silent_phase(north, Ana=anas_pick())
    assert "Bo has been silent 2 times running" in text(north.latest("Gwen"))
    north.mail("Ana", anas_pick())
    north.mail("Bo", "PASS")
    north.wait(minutes=10)
    assert "Bo had no orders in" not in text(north.latest("Gwen"))
    assert north.phase == 4


def test_when_nobody_writes_it_pauses_and_defaults_nobody(north):
    assert "Nobody sent anything" in text(to("Gwen", silent_phase(north))[0])
    assert (north.status, north.phase, north.wait(days=30)) == ("paused", 1, [])


def test_with_no_staff_orders_end_a_pause(club):
    club.found(staff=())
    silent_phase(club)
    club.mail("Ana", "PICK Towers")
    assert club.status == "running"


def test_two_rounds_of_passes_pause_it(north):
    _, defender = north.to_battle()
    north.mail(defender, "CONCEDE B1")
    for _ in range(4):
        north.mail(north.view.active, "PASS")
        north.wait(minutes=10)
    assert (north.status, "4 passes in a row" in text(north.latest("Gwen"))) == ("paused", True)


def test_a_pause_takes_orders_but_resolves_nothing_until_resumed(north):
    assert recipients(north.mail("Gwen", "PAUSE Holidays.")) == ["Gwen", "Ana", "Bo"]
    north.mail("Ana", "PICK Towers")
    assert north.wait(days=30) == []
    assert "Sat 3 Apr, 20:00" in text(to("Bo", north.mail("Gwen", "RESUME"))[0])
    assert north.orders("Ana") == ["PICK Towers"]


def test_a_pause_gives_a_battle_back_the_time_it_lost(north):
    north.to_battle()
    north.mail("Gwen", "PAUSE")
    north.wait(days=30)
    north.mail("Gwen", "RESUME")
    assert north.wait(days=13) == []
    assert ["overdue" in mail["Subject"] for mail in north.wait(days=1)] == [True, True]


def test_deadline_moves_a_phases_deadline_or_a_battles_date(north):
    assert "Sun 14 Mar, 20:00" in text(to("Ana", north.mail("Gwen", "DEADLINE 14 March"))[0])
    assert north.wait(days=5) == []
    north.to_battle()
    assert "by Thu 1 Apr, 20:00" in text(to("Ana", north.mail("Gwen", "DEADLINE 1 April"))[0])
    assert "RULE" in north.receipt("Gwen", "RESOLVE")


def test_a_broken_campaign_does_not_stop_the_others(all_in):
    all_in.found(name="south")
    with all_in.home.match("south") as match:
        match.campaign.state, match.campaign.wake_at = "{}", match.now
    all_in.wait(minutes=10)
    assert all_in.phase == 2


def test_dates_set_during_a_pause_do_not_gain_the_time_before_them(north):
    north.mail("Gwen", "PAUSE")
    north.mail("Gwen", "DEADLINE 2 March")
    assert "by Tue 2 Mar, 20:00" in text(to("Ana", north.mail("Gwen", "RESUME"))[0])
    attacker, defender = north.to_battle()
    north.mail("Gwen", "PAUSE")
    north.wait(days=30)
    assert " Mar, " not in north.receipt(attacker, "RESULT B1 won")
    assert "by Sat 3 Apr" in text(to(defender, north.mail("Gwen", "RESUME"))[0])


def test_a_player_who_is_out_cannot_hold_up_a_turn(club):
    club.found(players=("Ana", "Bo", "Cy"), options='mode = "forced-march"')
    for name, zone in {"Ana": "Umbers", "Bo": "Ryders", "Cy": "Flints"}.items():
        club.mail(name, f"SEAT {zone}")
    club.wait(minutes=10)
    out = club.view.order[-1]
    with club.home.match("north") as match:
        match.game.state.houses[out].out = True
        match.campaign.state = match.game.stored()
    assert "still in the campaign" in club.receipt(out, "WAIT")
    club.mail(club.view.active, "PASS")
    assert "You are out" in text(to(out, club.wait(minutes=10))[0])
