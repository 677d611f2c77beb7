import os
import socket
import subprocess
import sys
from datetime import timedelta

import pytest

from processor import daemon, doctor, repairs, status
from processor.channels.mail.maildir import MaildirPost
from processor.errors import ChannelDown, Undeliverable
from processor.home import Home
from processor.intake import receipt
from processor.loop import Loop
from tests import faults, servers
from tests.club import address, recipients, text, to
from tests.processor.mail.test_servers import make_home, on_file, reply, running
from tests.servers import until


def into_grace(club):
    club.mail("Bo", "PICK Umbers")
    club.wait(days=4)


def fail(monkeypatch, owner, method):
    def down(*_):
        raise ChannelDown("The server is down")

    monkeypatch.setattr(owner, method, down)


@pytest.mark.parametrize("part", ["inbox", "courier"])
def test_mail_that_is_down_across_a_deadline_defaults_nobody_and_the_time_is_made_up(north, monkeypatch, part):
    into_grace(north)
    with monkeypatch.context() as patch:
        fail(patch, *((north.loop.inbox, "unread") if part == "inbox" else (north.loop.couriers["email"], "send")))
        north.post("Ana", "STATUS")
        for _ in range(3):
            with pytest.raises(ChannelDown):
                north.wait(hours=12)
    sent = north.wait(minutes=1) + north.run()
    assert ("nothing falls due before" in text(to("Ana", sent)[-1]), north.phase) == (True, 1)
    assert any("The server is down" in text(mail) for mail in to("Gwen", sent))
    north.wait(hours=25)
    assert north.phase == 2


def test_a_refusal_that_the_daemon_gave_too_late_gets_time_to_be_put_right(north):
    into_grace(north)
    north.post("Ana", "PICK Essos")
    assert "nothing falls due before" in text(to("Ana", north.wait(days=2))[0])
    north.mail("Ana", "PICK Towers")
    north.wait(minutes=10)
    assert north.view.zones["Towers"] == "Ana"


def test_nobody_is_defaulted_on_a_last_call_that_was_never_sent(north):
    north.mail("Bo", "PICK Umbers")
    north.now += timedelta(days=4)
    north.loop.read_and_resolve()
    north.wait(days=2)
    assert north.phase == 1


def test_a_clock_that_jumps_defaults_nobody(north):
    into_grace(north)
    running = daemon.Daemon(north.home)
    north.now += timedelta(days=2)
    running.mail_or_chores.set()
    running._read()
    assert (north.phase, "nothing falls due before" in text(to("Ana", north.run())[0])) == (1, True)


def test_a_set_aside_mail_and_a_bounce_are_shown_and_can_be_tried_again(north, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(receipt, "write", None)
        north.mail("Ana", "PICK Towers")
        assert "1 still set aside" in repairs.retry_set_aside(north.home)
    assert "0 still set aside" in repairs.retry_set_aside(north.home)
    assert (north.orders("Ana"), recipients(north.run())) == (["PICK Towers"], ["Ana"])
    with north.home.match("north") as match:
        match.players[1].bounced_at = north.now
        assert "retry bounces" in status.of_campaign(match).trouble[0]
    repairs.retry_bounces(north.home)
    assert (recipients(north.run()), north.look(status.of_campaign).trouble) == (["Bo"], [])


@pytest.fixture
def pymap(plain_maps):
    with servers.provider("pymap") as provider:
        yield provider


def test_a_providers_sending_limit_defers_mail_and_is_no_bounce(tmp_path, pymap):
    home = make_home(tmp_path, pymap)
    pymap.refusals[address("Bo")] = "550 5.4.5 Daily user sending limit exceeded"
    with pytest.raises(ChannelDown, match="limit on sending"):
        Loop(home).once()
    pymap.refusals[address("Bo")] = "450 Try later"
    Loop(home).once()
    pymap.refusals.clear()
    assert repairs.retry_sends(home) == "1 stuck letter queued again."
    Loop(home).send()
    assert recipients(pymap.sent) == ["Ana", "Gwen", "Bo"]


def findings(path, settings, wait=10):
    (path / "ravenpost.toml").write_text(settings)
    return list(doctor.examine(Home(path), wait))


def test_doctor_tries_each_login_and_a_mail_to_itself(tmp_path, pymap):
    home = make_home(tmp_path, pymap)
    pymap.delivers_to = "game"
    assert [each.fault for each in findings(tmp_path, pymap.settings())] == [None] * 6
    Loop(home).once()
    assert len(pymap.raw) == 2 + 3
    pymap.delivers_to = "game@"
    assert "plus_addressing = false" in findings(tmp_path, pymap.settings(), wait=0.5)[-1].fault
    assert "app password" in findings(tmp_path, pymap.settings(password="wrong"))[-1].fault
    pymap.login_refusal = "535 5.7.139 Authentication unsuccessful, basic authentication is disabled."
    assert "takes only OAuth" in findings(tmp_path, pymap.settings())[-1].fault
    (tmp_path / "ravenpost.toml").chmod(0o644)
    assert "chmod" in findings(tmp_path, 'address = "game@example.org"')[1].fault


@pytest.mark.skipif(not servers.DOVECOT, reason="Dovecot is not installed")
def test_xoauth2_logs_in_to_both_servers_with_a_token_from_a_command(tmp_path, plain_maps):
    with servers.provider("dovecot") as provider:
        make_home(tmp_path, provider)
        oauth = provider.settings(password=servers.PASSWORD).replace("username", 'auth = "xoauth2"\nusername')
        (tmp_path / "ravenpost.toml").write_text(oauth)
        Loop(Home(tmp_path)).once()
        assert (len(provider.raw), provider.tokens) == (3, [servers.PASSWORD])
        assert "XOAUTH2" in until(lambda: (provider.folder / "log_path").read_text().partition("Login:")[2])
        assert all(each.fault for each in findings(tmp_path, oauth.replace(servers.PASSWORD, "expired"))[2:])


def test_the_daemon_tells_systemd_that_it_is_ready_and_alive(north):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0ravenpost-{os.getpid()}")
        systemd.settimeout(30)
        environment = os.environ | {"NOTIFY_SOCKET": f"@ravenpost-{os.getpid()}", "WATCHDOG_USEC": "300000"}
        with subprocess.Popen(
            [sys.executable, "-m", "processor", "--home", north.path, "run"], env=environment
        ) as process:
            try:
                assert [systemd.recv(99) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]
            finally:
                process.terminate()


def test_two_daemons_on_one_database_enter_each_order_once_and_resolve_each_phase_once(tmp_path, provider, plain_maps):
    one = make_home(tmp_path / "one", provider, head='settle = "0 minutes"', staff=())
    (other := tmp_path / "two").mkdir()
    (other / "ravenpost.toml").write_text(provider.settings())
    with running(one), running(Home(other if provider.database else one.path)):
        until(lambda: len(provider.raw) >= 2)
        provider.deliver(*(reply(provider, "Ana", f"SAY Word {number}.") for number in range(10)))
        provider.deliver(reply(provider, "Ana", "PICK Towers"), reply(provider, "Bo", "PICK Umbers"))
        until(lambda: len(provider.raw) >= 2 + 12 + 2)
    assert (len(provider.raw), text(provider.sent[-1]).count("Word "), on_file(one, "Ana")) == (16, 10, [])


@pytest.mark.skipif(not servers.DOVECOT, reason="Dovecot is not installed")
def test_no_fault_loses_or_doubles_an_order_a_phase_or_a_report(tmp_path):
    found = faults.trial(tmp_path, 8)
    assert (len(found["faults"]), found["mails"] > 0) == (8, True)


def test_a_set_aside_mail_that_was_sent_again_does_not_count_twice(north, monkeypatch):
    north.to_battle()
    with monkeypatch.context() as broken:
        broken.setattr(receipt, "write", lambda *_: 1 / 0)
        north.mail("Gwen", "ADJUST Ana points +2 Painted.")
    assert "from 0 to **2**" in north.receipt("Gwen", "ADJUST Ana points +2 Painted.")
    repairs.retry_set_aside(north.home)
    (asked,) = north.run()
    assert "you have written since" in text(asked)
    assert "**4**" not in text(asked)


def test_retry_sends_a_refused_report_once(north, monkeypatch):
    def refuse(*_):
        raise Undeliverable("no such user", for_good=True)

    with monkeypatch.context() as broken:
        broken.setattr(MaildirPost, "deliver", refuse)
        north.mail("Gwen", "RESOLVE")
    repairs.retry_sends(north.home)
    repairs.retry_bounces(north.home)
    assert len(to("Ana", north.run())) == 1
