"""A home with a local mailbox, a clock that tests move, and players who press Reply."""

import email
import email.policy
import mailbox
import os
import shutil
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from processor import campaign_file, campaigns
from processor.home import Home, furnish
from processor.loop import Loop

GAME = "game@example.org"
MONDAY = datetime(2027, 3, 1, 12, tzinfo=UTC)
EVERY_ZONE = "Starks, Umbers, Glovers, Lockes, Slates, Flints, Ryders, Fishers, Towers, Red Kings, Warg King, Marsh Kings, Barrow Kings"  # noqa: E501


def address(name):
    return f"{name.lower()}@players.example"


def campaign_toml(name="north", players=("Ana", "Bo"), staff=("Gwen",), head="", options="", rules="warden"):
    people = [("players", person) for person in players] + [("staff", person) for person in staff]
    tables = "".join(f'[[{role}]]\nname = "{person}"\nemail = "{address(person)}"\n' for role, person in people)
    return f'name = "{name}"\nrules = "{rules}"\n{head}\n[options]\n{options}\n{tables}'


def parse(raw):
    return email.message_from_bytes(raw, policy=email.policy.default)


def text(mail, kind="plain"):
    return mail.get_body((kind,)).get_content().replace("\r\n", "\n")


def compose(sender, body, answering=None, date=None, **headers):
    """A reply if `answering` is given, else a fresh mail. A header set to None is left out."""
    mail = body if isinstance(body, EmailMessage) else EmailMessage()
    if isinstance(body, str):
        mail.set_content(body)
    fields = {"From": sender, "To": GAME, "Message-ID": make_msgid(domain="players.example")}
    fields["Date"] = format_datetime(date or datetime.now(UTC))
    if answering is not None:
        fields["To"] = answering["Reply-To"].addresses[0].addr_spec
        fields |= {"Subject": f"Re: {answering['Subject']}", "In-Reply-To": answering["Message-ID"]}
    for name, value in (fields | {name.replace("_", "-"): value for name, value in headers.items()}).items():
        if value is not None:
            mail[name] = value
    return mail.as_bytes()


@cache
def _furnished():
    """Migrating a new database takes longer than most tests, so it is done once."""
    folder = TemporaryDirectory()
    furnish(Path(folder.name))
    return folder


class Club:
    def __init__(self, path, database=None):
        self.path, self.now = path, MONDAY
        shutil.copytree(_furnished().name, path, dirs_exist_ok=True)
        if database:
            (path / "ravenpost.toml").write_text(f'address = "{GAME}"\ndatabase = "{database}"')
        self.home = Home(path, lambda: self.now)
        self.loop = Loop(self.home)
        self.sent = []

    def load(self, toml):
        (self.path / "campaign.toml").write_text(toml, encoding="utf-8")
        return campaign_file.load(self.path / "campaign.toml", self.home.settings)

    def begin(self, toml):
        with self.home.sitting() as sitting:
            campaigns.create(sitting, self.load(toml), seed="tests")
        return self.run()

    def found(self, **file):
        return self.begin(campaign_toml(**file))

    def deliver(self, raw):
        self.now += timedelta(seconds=1)
        file = self.path / "mail" / "in" / "new" / f"{self.now.timestamp():.0f}.club"
        file.write_bytes(raw)
        os.utime(file, (self.now.timestamp(),) * 2)

    def run(self):
        """One round of the loop. Returns the mail that it sent, in order."""
        self.loop.once()
        return self.collect()

    def collect(self):
        outbox = mailbox.Maildir(self.path / "mail" / "out")
        keys = sorted(outbox.keys(), key=lambda key: int(key.partition("Q")[2].partition(".")[0]))
        fresh = [parse(outbox.get_bytes(key)) for key in keys]
        outbox.clear()
        self.sent += fresh
        return fresh

    def wait(self, **time):
        self.now += timedelta(**time)
        return self.run()

    def latest(self, name):
        return to(name, self.sent)[-1]

    def post(self, name, body, answering="latest", sender=None, **headers):
        """Delivers a mail without running the loop."""
        answering = self.latest(name) if answering == "latest" else answering
        headers.setdefault("date", self.now + timedelta(seconds=1))
        self.deliver(compose(sender or address(name), body, answering, **headers))

    def mail(self, name, body, answering="latest", **more):
        self.post(name, body, answering, **more)
        return self.run()

    def receipt(self, name, body, answering="latest", **more):
        return text(to(name, self.mail(name, body, answering, **more))[0])

    def look(self, what, name="north"):
        with self.home.match(name) as match:
            return what(match)

    def orders(self, person, name="north"):
        return self.look(lambda match: [str(order) for order in match.on_file(match.person_named(person))], name)

    @property
    def phase(self):
        return self.look(lambda match: match.campaign.phase)

    @property
    def status(self):
        return self.look(lambda match: match.status)

    @property
    def view(self):
        return self.look(lambda match: match.sight(None).view)

    def to_battle(self):
        """Plays the draft and the first attack. Returns the attacker and the defender."""
        self.mail("Ana", f"PICK {EVERY_ZONE}")
        self.mail("Bo", f"PICK {', '.join(reversed(EVERY_ZONE.split(', ')))}")
        self.wait(minutes=10)
        attacker = self.view.active
        self.mail(attacker, "ATTACK Barrow Kings" if attacker == "Ana" else "ATTACK Starks")
        self.wait(minutes=10)
        return self.view.battle.sides


def to(name, mails):
    return [mail for mail in mails if mail["To"] == address(name)]


def recipients(mails):
    return [mail["To"].partition("@")[0].capitalize() for mail in mails]
