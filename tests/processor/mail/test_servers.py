"""The loop and the daemon against real IMAP and SMTP servers."""

import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from orders.order import Timing
from processor import campaign_file, campaigns, daemon, outbox
from processor.channels.mail import imap
from processor.errors import ChannelDown
from processor.home import Home, furnish
from processor.loop import Loop
from tests.club import address, campaign_toml, compose, parse, recipients, text, to
from tests.servers import PASSWORD, until

pytestmark = pytest.mark.usefixtures("plain_maps")


def make_home(path, provider, **campaign):
    furnish(path)
    (path / "ravenpost.toml").write_text(provider.settings())
    (path / "north.toml").write_text(campaign_toml(**campaign))
    home = Home(path)
    with home.sitting() as sitting:
        campaigns.create(sitting, campaign_file.load(path / "north.toml", home.settings), seed="tests")
    return home


@pytest.fixture
def home(tmp_path, provider):
    home = make_home(tmp_path, provider)
    Loop(home).once()
    return home


def reply(provider, name, body):
    latest = next(raw for _, raw in reversed(provider.raw) if f"\nTo: {address(name)}".encode() in raw)
    return compose(address(name), body, parse(latest))


def on_file(home, name):
    with home.match("north") as match:
        return [str(order) for order in match.on_file(match.person_named(name))]


@contextmanager
def running(home):
    running = daemon.Daemon(home)
    thread = threading.Thread(target=running.run)
    thread.start()
    try:
        yield
    finally:
        running.stop.set()
        thread.join()


@pytest.mark.parametrize(
    ("provider", "mode"),
    [("pymap and SQLite", "step-by-step"), ("dovecot and PostgreSQL", "forced-march")],
    indirect=["provider"],
)
def test_two_players_fight_a_whole_campaign_by_replying_to_mail(tmp_path, provider, mode, monkeypatch, caplog):
    monkeypatch.setattr(daemon, "SWEEP", 3600)  # So that every mail must be noticed by IDLE.
    home, rng = make_home(tmp_path, provider, head='settle = "0 minutes"', options=f'mode = "{mode}"'), Random(1)

    def at_rest(answers):
        with home.match("north") as match:
            answered = sum(b"auto-replied" in raw for _, raw in provider.raw) == answers
            settled = not match.awaited or match.owing
            return answered and settled and outbox.next_due(match.sitting) is None

    with running(home):
        answers = 0
        while True:
            until(lambda answers=answers: at_rest(answers))
            with home.match("north") as match:
                if ending := match.standing.ending:
                    break
                plans = {person.name: (match.sight(person).bot(rng), person in match.owing) for person in match.players}
            orders = {
                name: [str(order) for order in plan if owes or order.timing is not Timing.SEALED]
                for name, (plan, owes) in plans.items()
            }
            # In a battle one writes at a time, since the rival's result may make their orders pointless.
            writers = [name for name in orders if orders[name]][: 1 if match.standing.at_table else 2]
            provider.deliver(*(reply(provider, name, "\n".join(orders[name])) for name in writers))
            answers += len(writers)
    sent = provider.sent
    assert f"{ending.winners[0]} is Warden of the North" in text(to("Ana", sent)[-1])
    assert not any(
        re.search("^# (Not entered|Some orders|Please confirm|No orders)", text(mail), re.M) for mail in sent
    )
    assert len(to("Gwen", sent)) == match.campaign.phase
    assert "failed" not in caplog.text


def test_junk_is_read_too_in_arrival_order_and_nothing_is_changed(home, provider):
    now = datetime.now(UTC)
    provider.deliver(reply(provider, "Ana", "PICK Slates"), at=now - timedelta(days=1))
    earlier, later = reply(provider, "Ana", "PICK Umbers"), reply(provider, "Ana", "PICK Towers")
    provider.deliver(later, folder="Junk", at=now + timedelta(seconds=2))
    provider.deliver(earlier, at=now + timedelta(seconds=1))
    home.now = lambda: now + timedelta(seconds=5)
    for _ in range(2):
        Loop(home).once()
    assert (on_file(home, "Ana"), len(to("Ana", provider.sent))) == (["PICK Towers"], 3)
    with provider.client() as client:
        client.select_folder("INBOX")
        assert len(client.search("UNSEEN")) == 2


def test_a_recreated_folder_is_read_afresh_and_nothing_is_obeyed_twice(home, provider):
    first = reply(provider, "Ana", "TELL Bo hello")
    provider.deliver(first, reply(provider, "Ana", "STATUS"), folder="Junk")
    Loop(home).once()
    with provider.client() as client:
        client.delete_folder("Junk")
    provider.deliver(reply(provider, "Ana", "PICK Towers"), first, folder="Junk")
    Loop(home).once()
    assert (on_file(home, "Ana"), len(to("Bo", provider.sent))) == (["PICK Towers"], 2)


def test_an_oversized_mail_is_refused_from_its_headers_alone(home, provider, monkeypatch):
    monkeypatch.setattr(imap, "LARGEST_MESSAGE", 100_000)
    provider.deliver(reply(provider, "Ana", "PICK Towers\n" + "> quoted\n" * 20_000))
    loop = Loop(home)
    (arrival,) = loop.inbox.unread(datetime(2020, 1, 1, tzinfo=UTC))
    loop.inbox.close()
    assert (arrival.oversized, b"quoted" in arrival.raw, b"From: ana@" in arrival.raw) == (True, False, True)


@pytest.mark.parametrize(
    ("wrong", "named"), [({"trusted": False}, "certificate"), ({"password": "wrong"}, "(?i)authentic")]
)
def test_an_untrusted_certificate_or_a_refused_login_is_named_and_nothing_is_sent(tmp_path, provider, wrong, named):
    make_home(tmp_path, provider)
    (tmp_path / "ravenpost.toml").write_text(provider.settings(**wrong))
    loop = Loop(Home(tmp_path))
    for half in (loop.read_and_resolve, loop.send):
        with pytest.raises(ChannelDown, match=named):
            half()
    assert provider.sent == []


@pytest.mark.parametrize(("refusal", "staff_told"), [("450 Try later", False), ("550 No such user", True)])
def test_one_bad_recipient_holds_up_nobody_and_is_tried_again(tmp_path, provider, refusal, staff_told):
    home = make_home(tmp_path, provider)
    provider.refusals[address("Ana")] = refusal
    Loop(home).once()
    assert recipients(provider.sent) == ["Bo", "Gwen", *["Gwen"] * staff_told]
    provider.refusals.clear()
    Loop(home).once()
    assert len(to("Ana", provider.sent)) == 1


def test_the_daemon_reconnects_to_both_servers(home, provider):
    with running(home):
        provider.deliver(reply(provider, "Bo", "STATUS"))
        until(lambda: len(provider.raw) == 4)
        provider.stop_imap()
        provider.stop_smtp()
        provider.start_imap()
        provider.deliver(reply(provider, "Ana", "PICK Towers"))
        until(lambda: on_file(home, "Ana"))
        provider.start_smtp()
        until(lambda: len(provider.raw) == 5)
    assert "PICK Towers" in text(provider.sent[-1])


def test_a_server_without_idle_is_polled(home, provider, monkeypatch):
    monkeypatch.setattr(imap.IMAPClient, "has_capability", lambda client, name: name == "STARTTLS")
    monkeypatch.setattr(imap.IMAPClient, "idle", None)
    monkeypatch.setattr(imap, "POLL_WITHOUT_IDLE", 0.05)
    monkeypatch.setattr(daemon, "SWEEP", 3600)
    with running(home):
        for zone in ("Towers", "Umbers"):
            provider.deliver(reply(provider, "Ana", f"PICK {zone}"))
            assert until(lambda zone=zone: on_file(home, "Ana") == [f"PICK {zone}"])


def test_the_daemon_sees_the_command_line_logs_no_secret_and_exits_cleanly(home, provider):
    command = [sys.executable, "-m", "processor", "--home", home.path]
    with subprocess.Popen([*command, "run"], stderr=subprocess.PIPE, text=True) as process:
        try:
            provider.deliver(reply(provider, "Ana", "PICK Fishers\nPICK Meereen"))
            until(lambda: len(provider.raw) == 4)
            subprocess.run([*command, "resolve", "north"], check=True, capture_output=True)
            until(lambda: len(provider.raw) == 7)
        finally:
            process.terminate()
        log = process.stderr.read()
    keys = [mail["Message-ID"][4:28] for mail in provider.sent]
    assert (process.returncode, "mail from Ana: 1 entered, 0 held, 1 refused" in log) == (0, True)
    assert [secret for secret in ("Fishers", "Meereen", PASSWORD, *keys) if secret in log] == []


def test_of_two_staff_who_decide_at_once_the_first_stands_and_the_second_is_told(tmp_path, provider):
    home = make_home(tmp_path, provider, rules="houses", staff=("Gwen", "Hal"))
    with running(home):
        until(lambda: len(provider.raw) == 4)
        provider.deliver(reply(provider, "Ana", "FOUND Swann, Stormlands, major"))
        until(lambda: len(provider.raw) == 7)
        decisions = [reply(provider, "Gwen", "APPROVE R1"), reply(provider, "Hal", "DENY R1 Too grand.")]
        with ThreadPoolExecutor() as pool:
            list(pool.map(provider.deliver, decisions))
        until(lambda: len(provider.raw) == 10)
    mails = [parse(raw) for _, raw in provider.raw[7:]]
    with home.match("north") as match:
        request = match.archive.get("R1")
        assert ("Swann" in match.game.state.houses, match.game.queue.decided) == (request.status == "approved", 1)
    first, second = ("Gwen", "Hal") if request.status == "approved" else ("Hal", "Gwen")
    assert f"R1 was {request.status} by {first} already" in text(to(second, mails)[0])
    assert f"R1 was {request.status} by {first}" in text(to("Ana", mails)[0])
