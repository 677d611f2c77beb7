"""The process is killed just before and just after every commit and every send, and then started again."""

import itertools
import multiprocessing
import os
import shutil
import signal
from collections import Counter

from sqlalchemy import event, select
from sqlalchemy.orm import Session

from processor.channels.mail.outgoing import MailCourier
from processor.home import Home
from processor.loop import Loop
from processor.store.tables import LoggedStep
from tests.club import address, text
from tests.processor.mail.test_servers import make_home, reply


def run_and_die_at(path, moment):
    home, moments = Home(path), itertools.count()

    def maybe_die(*_):
        if next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    def send(courier, parcel, really_send=MailCourier.send):
        maybe_die()
        really_send(courier, parcel)
        maybe_die()

    MailCourier.send = send
    for name in ("before_commit", "after_commit"):
        event.listen(Session, name, maybe_die)
    Loop(home).once()


def test_a_kill_at_any_commit_or_send_loses_no_order_and_resolves_no_phase_twice(
    tmp_path, provider, plain_maps, request
):
    home = make_home(tmp_path / "start", provider, staff=(), head='settle = "0 minutes"')
    Loop(home).once()
    home.database.close()
    provider.deliver(reply(provider, "Ana", "PICK Towers\nSAY Once only."), reply(provider, "Bo", "PICK Umbers"))
    for moment in itertools.count():
        provider.raw.clear()
        path = shutil.copytree(tmp_path / "start", tmp_path / str(moment))
        if start := provider.database:
            settings = provider.settings().replace(start, request.getfixturevalue("cluster").create(copy_of=start))
            (path / "ravenpost.toml").write_text(settings)
        process = multiprocessing.get_context("fork").Process(target=run_and_die_at, args=(path, moment))
        process.start()
        process.join()
        home = Home(path)
        Loop(home).once()

        with home.match("north") as match:
            held = {zone: holder for zone, holder in match.sight(None).view.zones.items() if holder}
            assert (match.campaign.phase, held, match.sheets()) == (2, {"Towers": "Ana", "Umbers": "Bo"}, {})
            assert (
                len([step for step in match.session.scalars(select(LoggedStep)) if step.input]) == 2
            )  # With the start.
        home.database.close()
        letters = {mail["Message-ID"]: mail for mail in provider.sent}
        assert Counter(mail["To"] for mail in letters.values()) == {address("Ana"): 2, address("Bo"): 2}
        assert text(list(letters.values())[-1]).count("Once only.") == 1
        assert len(provider.raw) <= len(letters) + 1
        if process.exitcode == 0:
            break
        assert process.exitcode == -signal.SIGKILL
    assert moment > 25
