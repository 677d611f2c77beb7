"""Handing mail to an SMTP server."""

import re
import smtplib
from contextlib import suppress

from processor.errors import ChannelDown, Undeliverable
from processor.settings import TIMEOUT, Server

_PORTS = {"tls": 465, "starttls": 587, "none": 25}
_LOGGED_IN, _CLOSING = 235, 421
_SENDING_LIMIT = re.compile(
    r"5\.4\.5|(?:daily|hourly|rate|sending|submission).{0,20}(?:limit|quota|exceed)|too many (?:messages|e?mails)", re.I
)
_THEIR_MAILBOX = re.compile(r"\b[45]\.2\.[12]\b")


def _words(said: bytes | str) -> str:
    return " ".join((said.decode(errors="replace") if isinstance(said, bytes) else said).split())


class SmtpPost:
    def __init__(self, server: Server, sender: str) -> None:
        self._server = server
        self._sender = sender
        self._trust = server.trust()
        self._connection: smtplib.SMTP | None = None

    def _connect(self) -> smtplib.SMTP:
        server = self._server
        port, greeting = server.port or _PORTS[server.security], self._sender.partition("@")[2]
        if server.security == "tls":
            self._connection = smtplib.SMTP_SSL(server.host, port, greeting, timeout=TIMEOUT, context=self._trust)
        else:
            self._connection = smtplib.SMTP(server.host, port, greeting, timeout=TIMEOUT)
        if server.security == "starttls":
            self._connection.starttls(context=self._trust)
        if server.auth == "xoauth2":
            self._show_token(self._connection)
        elif server.username:
            self._connection.login(server.username, server.password())
        return self._connection

    def _show_token(self, connection: smtplib.SMTP) -> None:
        token = f"user={self._server.username}\x01auth=Bearer {self._server.password()}\x01\x01"
        connection.ehlo()  # Without it, AUTH after STARTTLS gets a 503, which smtplib takes for success.
        code, said = connection.auth("XOAUTH2", lambda challenge=None: "" if challenge else token)
        if code != _LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, said)

    def connect(self) -> None:
        try:
            self._connect()
        except (OSError, UnicodeError) as error:
            raise self._down(error) from None

    def _down(self, error: object) -> ChannelDown:
        self.close()
        if isinstance(error, smtplib.SMTPResponseException):
            error = f"{error.smtp_code} {_words(error.smtp_error)}"
        return ChannelDown(f"SMTP server {self._server.host}: {error}")

    def _check_limit(self, said: bytes | str) -> None:
        """A provider's limit is no fault of the letter or its reader, whichever command it is told in answer to."""
        text = _words(said)
        if _SENDING_LIMIT.search(text) and not _THEIR_MAILBOX.search(text):
            raise self._down(f"its limit on sending is reached, so mail waits: {text[:200]}")

    def deliver(self, recipient: str, raw: bytes) -> None:
        try:
            (self._connection or self._connect()).sendmail(self._sender, [recipient], raw)
        except smtplib.SMTPRecipientsRefused as error:
            code, said = error.recipients[recipient]
            self._check_limit(said)
            if code == _CLOSING:
                self.close()
            raise Undeliverable(f"the server refused the address ({code})", for_good=code >= 500) from None
        except smtplib.SMTPDataError as error:
            self._check_limit(error.smtp_error)
            self.close()
            raise Undeliverable(f"the server refused the message ({error.smtp_code})") from None
        except (OSError, UnicodeError) as error:  # smtplib's own errors are among these.
            raise self._down(error) from None

    def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            with suppress(OSError):
                connection.quit()
            connection.close()
