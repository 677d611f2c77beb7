"""Bots play through real servers and a real daemon while things go wrong. For a long run:

uv run python -m tests.faults 1000
"""

import logging
import multiprocessing
import re
import resource
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from email.parser import BytesHeaderParser
from email.policy import default
from itertools import count, cycle
from pathlib import Path
from random import Random

from sqlalchemy import select

from engine.playout import bot_text
from engine.rulesets import RULE_SETS
from processor import campaign_file, campaigns, daemon, record, status
from processor.home import Home, furnish
from processor.reports import maps
from processor.store.tables import Letter, LoggedStep, Report
from tests import servers
from tests.club import address, campaign_toml, compose

CAMPAIGNS_AT_ONCE = 3


def _daemon(path):
    maps._rasterised, daemon.LONGEST_BACKOFF = str.encode, 1
    logging.disable()
    daemon.Daemon(Home(path)).run_until_signalled()


class Trial:
    def __init__(self, path, provider, seed):
        furnish(path)
        (path / "ravenpost.toml").write_text(provider.settings())
        self.home, self.provider, self.rng = Home(path), provider, Random(seed)
        self.processes = multiprocessing.get_context("forkserver")
        self.processes.set_forkserver_preload(["processor.daemon", "tests.club", "tests.servers"])
        self.rules = cycle(rules for rules in RULE_SETS.values() if not rules.endless)
        self.numbers, self.names, self.live = count(), [], []
        self.unanswered, self.tokens, self.mails, self.latest, self.seen = {}, [], [], {}, 0
        self.faults = Counter()
        self.start_daemon()

    def start_daemon(self):
        self.daemon = self.processes.Process(target=_daemon, args=(self.home.path,))
        self.daemon.start()

    def found(self):
        rules, name = next(self.rules), f"c{len(self.names)}"
        seats = [f"{name}p{number}" for number in range(next(iter(rules.samples.values()))[0])]
        (file := self.home.path / "campaign.toml").write_text(
            campaign_toml(name, seats, (), 'settle = "0 minutes"', rules=rules.name)
        )
        with self.home.sitting() as sitting:
            campaigns.create(sitting, campaign_file.load(file, self.home.settings))
        self.names.append(name)
        self.live.append(name)

    def compose(self, name, orders, **headers):
        """Each mail has a word of its own relayed, by which it is counted."""
        self.tokens.append(token := f"word{next(self.numbers)}")
        self.mails.append(
            compose(address(name), f"{orders}\n\nTELL {name} {token}", self.latest[address(name)], **headers)
        )
        return self.mails[-1]

    def play(self):
        """Each bot that has something to say, and is not waiting to hear, answers the last report that it got."""
        for _, raw in self.provider.raw[self.seen :]:
            self.seen += 1
            if b"auto-generated" in raw and b"a letter from" not in raw:
                head = BytesHeaderParser(policy=default).parsebytes(raw)
                self.latest[head["To"]] = head
        while len(self.live) < CAMPAIGNS_AT_ONCE:
            self.found()
        for name in list(self.live):
            with self.home.match(name) as match:
                theirs = select(Letter.id).filter_by(campaign_id=match.campaign.id)
                if name in self.unanswered and not match.session.scalar(
                    theirs.where(Letter.markdown.contains(f"{self.unanswered[name]}\n"))
                ):
                    continue
                if match.standing.ending:
                    self.live.remove(name)
                    continue
                heard = (each for each in match.players if each.address in self.latest)
                wishes = (
                    (each.name, bot_text(match.sight(each), self.rng, has_filed=bool(each.sheet.orders)))
                    for each in heard
                )
                wish = next((wish for wish in wishes if wish[1]), None)
            if wish:
                self.provider.deliver(self.compose(*wish))
                self.unanswered[name] = self.tokens[-1]

    def moment(self):
        time.sleep(self.rng.random() / 8)

    def kill_the_daemon(self):
        self.moment()
        self.daemon.kill()
        self.daemon.join()
        self.start_daemon()

    def drop_imap(self):
        self.provider.stop_imap()
        self.moment()
        self.provider.start_imap()

    def drop_smtp(self):
        self.provider.stop_smtp()
        self.moment()
        self.provider.start_smtp()

    def refuse_mail(self):
        refusal = self.rng.choice(["450 Try later", "421 Closing", "550 5.4.5 Daily user sending limit exceeded"])
        self.provider.refusals = dict.fromkeys(self.latest, refusal)
        time.sleep(0.6)
        self.provider.refusals = {}

    def repeat_a_mail(self):
        self.provider.deliver(*self.rng.sample(self.mails, min(2, len(self.mails))))

    def reorder_mail(self):
        for name in [each.partition("@")[0] for each in list(self.latest)[-1:]]:
            earlier = self.compose(name, "ORDERS", date=datetime.now(UTC) - timedelta(seconds=5))
            self.provider.deliver(self.compose(name, "ORDERS"), earlier)

    def reset_uidvalidity(self):
        self.provider.stop_imap()
        for file in (self.provider.folder / "boxes").rglob("dovecot[-.]*"):
            if "uidvalidity" not in file.name:  # That remembers the last one, so that the next differs.
                file.unlink()
        self.provider.start_imap()

    def fill_the_disk(self):
        resource.prlimit(self.daemon.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        time.sleep(0.6)
        resource.prlimit(self.daemon.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)

    def run(self, faults):
        kinds = [self.kill_the_daemon, self.drop_imap, self.drop_smtp, self.refuse_mail]
        kinds += [self.repeat_a_mail, self.reorder_mail, self.reset_uidvalidity, self.fill_the_disk]
        try:
            servers.until(lambda: self.play() or self.mails)
            while self.faults.total() < faults:
                for fault in self.rng.sample(kinds, len(kinds)):
                    for _ in range(3):
                        self.play()
                        self.moment()
                    if not self.daemon.is_alive():  # It cannot start on a full disk, and systemd would try again.
                        self.start_daemon()
                    fault()
                    self.faults[fault.__name__] += 1
            self.kill_the_daemon()
            servers.until(self.is_at_rest, 120)
        finally:
            self.daemon.kill()
            self.daemon.join()

    def words(self, sitting):
        letters = sitting.session.scalars(select(Letter.markdown).where(Letter.subject.contains("a letter from")))
        return Counter(re.search(r"word\d+", letter)[0] for letter in letters)

    def is_at_rest(self):
        time.sleep(0.2)
        with self.home.sitting() as sitting:
            waiting = sitting.session.scalars(select(Letter.kind).where(Letter.send_at.is_not(None)))
            return len(self.words(sitting)) >= len(self.tokens) and not set(waiting) - {"late answer"}

    def check(self):
        """Returns what was counted."""
        arrived = Counter(BytesHeaderParser().parsebytes(raw)["Message-ID"][4:28] for _, raw in self.provider.raw)
        found = Counter(mails=len(self.tokens), repeated=arrived.total() - len(arrived))
        with self.home.sitting() as sitting:
            assert self.words(sitting) == Counter(self.tokens), "a mail was lost or obeyed twice"
            assert status.mail_set_aside(sitting) == 0
            reports = sitting.session.scalars(select(Letter.key).filter_by(kind="report")).all()
            assert len(reports) == len(sitting.session.scalars(select(Report.phase).where(Report.reader != "")).all())
            assert set(reports) <= set(arrived), "a report never came"
        for name in self.names:
            with self.home.match(name) as match:
                steps = match.session.scalars(select(LoggedStep).filter_by(campaign_id=match.campaign.id)).all()
                closed = [step.phase for step in steps if step.input and step.input["type"] == "Close"]
                assert len(closed) == len(set(closed)), "a phase was resolved twice"
                assert "verifies" in record.verify(record.of(match), match.game.state)
                found.update(phases=match.campaign.phase - 1, finished=bool(match.standing.ending))
        return {**found, "campaigns": len(self.names), "reports": len(reports), "faults": dict(self.faults)}


def trial(folder, faults, seed=1):
    with servers.provider("dovecot") as provider:
        running = Trial(folder, provider, seed)
        running.run(faults)
        return running.check()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(trial(Path(folder), int(sys.argv[1])))
