"""The daemon starts on a full inbox, beside a bare loop that fetches, parses, commits and sends a reply as large."""

import email
import smtplib
import sqlite3
import subprocess
import sys
import time

from sqlalchemy import select, update

from processor import campaign_file, campaigns
from processor.store.tables import Letter
from tests.club import GAME, address, campaign_toml, compose
from tests.processor.mail.test_servers import make_home
from tests.servers import PASSWORD, USER, until

ORDERS = 2000
CAMPAIGNS = 20  # Enough that nobody passes the limit on answers.


def measure(folder, provider):
    home = make_home(folder, provider)
    with home.sitting() as sitting:
        for number in range(1, CAMPAIGNS):
            (folder / "more.toml").write_text(campaign_toml(f"north{number}"))
            campaigns.create(sitting, campaign_file.load(folder / "more.toml", home.settings))
        sitting.session.execute(update(Letter).values(send_at=None))
        keys = [(each.person.name, each.key) for each in sitting.session.scalars(select(Letter)) if each.person.plays]
    senders = keys * (ORDERS // len(keys))
    provider.deliver(
        *(compose(address(name), "PICK Towers, Umbers", To=f"game+{key}@example.org") for name, key in senders)
    )

    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "processor", "--home", folder, "run"], stderr=subprocess.DEVNULL
    ) as daemon:
        try:
            until(lambda: len(provider.raw) == ORDERS, 300)
        finally:
            daemon.terminate()
    ours = provider.raw[-1][0] - began
    return _bare_loop(folder, provider, provider.raw[-1][1]), ours


def _bare_loop(folder, provider, answer):
    began = time.perf_counter()
    database = sqlite3.connect(folder / "bare.db")
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE orders (text)")
    with (
        provider.client() as imap,
        smtplib.SMTP_SSL("127.0.0.1", provider.smtp_port, "localhost", context=provider.trust) as smtp,
    ):
        smtp.login(USER, PASSWORD)
        imap.select_folder("INBOX", readonly=True)
        for fetched in imap.fetch(imap.search(), ["BODY.PEEK[]"]).values():
            mail = email.message_from_bytes(fetched[b"BODY[]"])
            database.execute("INSERT INTO orders VALUES (?)", [mail.get_payload()])
            database.commit()
            smtp.sendmail(GAME, [mail["From"]], answer)
    return time.perf_counter() - began
