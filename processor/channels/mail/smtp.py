"""Handing mail to an SMTP server."""

import smtplib
from contextlib import suppress

from processor.errors import ChannelDown, Undeliverable
from processor.settings import TIMEOUT, Server

_PORTS = {"tls": 465, "starttls": 587, "none": 25}
_CLOSING = 421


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
        if server.username:
            self._connection.login(server.username, server.password())
        return self._connection

    def deliver(self, recipient: str, raw: bytes) -> None:
        try:
            (self._connection or self._connect()).sendmail(self._sender, [recipient], raw)
        except smtplib.SMTPRecipientsRefused as error:
            code = error.recipients[recipient][0]
            if code == _CLOSING:
                self.close()
            raise Undeliverable(f"the server refused the address ({code})", for_good=code >= 500) from None
        except smtplib.SMTPDataError as error:
            self.close()
            raise Undeliverable(f"the server refused the message ({error.smtp_code})") from None
        except (OSError, UnicodeError) as error:  # smtplib's own errors are among these.
            self.close()
            raise ChannelDown(f"SMTP server {self._server.host}: {error}") from None

    def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            with suppress(OSError):
                connection.quit()
            connection.close()
