"""Bots play the example campaign by replying to mail in a local mailbox."""

import mailbox
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import format_datetime, make_msgid, parseaddr
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engine.playout import MOST_ROUNDS, bot_text, has_run_its_course
from engine.protocol import Standing
from processor import campaign_file, campaigns, schedule, status
from processor.errors import UserError
from processor.home import Home, furnish
from processor.loop import Loop
from processor.store.tables import Person
from processor.turns.match import Match
from processor.web import site

BETWEEN_MAILS = timedelta(minutes=3)


class _Club:
    """The players' side of the mailbox, and a clock that jumps to whatever happens next."""

    def __init__(self, folder: Path, rules: str, seed: int) -> None:
        furnish(folder)
        self.now = datetime.now(UTC).replace(microsecond=0)
        self.home = Home(folder, lambda: self.now)
        self.loop = Loop(self.home)
        self.rng = Random(seed)
        self.inbox, self.sent = (mailbox.Maildir(folder / "mail" / box) for box in ("in", "out"))
        self.latest: dict[str, tuple[str, str]] = {}  # Each address's last mail: where to reply, and its subject.
        self.mails = 0
        file = campaign_file.load(folder / "campaigns" / f"{rules}.toml", self.home.settings)
        self.name = file.heading.name
        with self.home.sitting() as sitting:
            campaigns.create(sitting, file, seed=f"demo-{seed}")

    def collect(self) -> None:
        self.loop.read_and_resolve()
        self.loop.send()
        for key in sorted(self.sent.keys(), key=lambda key: int(key.partition("Q")[2].partition(".")[0])):
            head = BytesHeaderParser().parsebytes(self.sent.get_bytes(key))
            self.latest[head["To"]] = parseaddr(head["Reply-To"])[1], head["Subject"]
            self.sent.remove(key)
            self.mails += 1

    def reply(self, match: Match, person: Person) -> bool:
        text = bot_text(match.sight(person), self.rng, has_filed=bool(person.sheet.orders))
        if text:
            self.now += BETWEEN_MAILS
            mail = EmailMessage()
            mail["To"], subject = self.latest[person.address]
            mail["From"], mail["Subject"] = person.address, f"Re: {' '.join(subject.split())}"
            mail["Date"], mail["Message-ID"] = format_datetime(self.now), make_msgid(domain="example.org")
            mail.set_content(text)
            delivered = mailbox.MaildirMessage(mail.as_bytes())
            delivered.set_date(self.now.timestamp())
            self.inbox.add(delivered)
        return bool(text)

    def play(self, progress: Callable[[Standing], None]) -> None:
        for _ in range(MOST_ROUNDS):
            self.collect()
            with self.home.match(self.name) as match:
                progress(match.standing)
                if has_run_its_course(match.game):
                    return
                people = [person.name for person in match.campaign.people]
                if not match.rules.endless and not any(self.reply(match, person) for person in match.players):
                    self.now = max(self.now, match.campaign.wake_at or self.now)
            if match.rules.endless:
                self._live_a_day(people)
        raise UserError("The bots did not finish their campaign. Try another --seed.")

    def _live_a_day(self, people: list[str]) -> None:
        """Nobody is awaited in an endless campaign, so each has one chance a day to write."""
        for name in people:
            with self.home.match(self.name) as match:
                person = match.person_named(name)
                wrote = person and self.reply(match, person)
            if wrote:
                self.collect()
        self.now += schedule.DAY


def play(rules: str, out: Path, seed: int, progress: Callable[[Standing], None]) -> str:
    """Writes the chronicle to `out`, and returns a line on how it went."""
    site.check_free(out)
    with TemporaryDirectory() as folder:
        club = _Club(Path(folder), rules, seed)
        club.play(progress)
        with club.home.match(club.name) as match:
            if status.mail_set_aside(match.sitting):
                raise UserError("A fault in Ravenpost kept a bot's mail from being read.")
            site.write(match, out, with_secrets=True)
            ending, title = match.standing.ending, match.campaign.title
            winners = " and ".join(ending.winners) if ending and ending.winners else "Nobody"
            outcome = f"{winners} won {title}" if ending else f"{title} had {match.game.queue.filed} requests"
            summary = f"{outcome} in {match.campaign.phase - 1} phases and {club.mails} mails."
        club.home.database.close()
    return summary
