"""`ravenpost.toml`: the game's mailbox, and how to log in to it."""

import ipaddress
import os
import ssl
import subprocess
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from processor import addresses, files
from processor.errors import ChannelDown, UserError

TIMEOUT = 30  # Seconds that a server, or a password command, may keep us waiting.


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Server(msgspec.Struct, forbid_unknown_fields=True):
    host: Annotated[str, msgspec.Meta(pattern=r"^[\w:-]{1,63}(\.[\w-]{1,63})*$")]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    security: Literal["tls", "starttls", "none"] = "tls"
    username: str | None = None
    password_env: str | None = None
    password_file: str | None = None
    password_command: str | None = None
    ca_file: str | None = None

    def __post_init__(self) -> None:
        if self.security == "none" and not _is_loopback(self.host):
            raise ValueError('`security` may be "none" only when `host` is this machine')
        sources = [self.password_env, self.password_file, self.password_command]
        if sum(source is not None for source in sources) != (self.username is not None):
            raise ValueError("give `username` and one of `password_env`, `password_file` and `password_command`")

    def trust(self) -> ssl.SSLContext:
        try:
            return ssl.create_default_context(cafile=self.ca_file)
        except OSError as error:
            raise ChannelDown(f"ravenpost.toml: `ca_file`: {self.ca_file}: {error.strerror}") from None

    def password(self) -> str:
        """Read at each login, so that a changed password needs no restart."""
        if self.password_env is not None:
            source, password = f"`password_env`: {self.password_env}", os.environ.get(self.password_env, "")
        elif self.password_file is not None:
            source = f"`password_file`: {self.password_file}"
            try:
                password = files.read_text(Path(self.password_file))
            except UserError as error:
                raise ChannelDown(f"ravenpost.toml: `password_file`: {error}") from None
        else:
            source, password = "`password_command`: its output", self._run_password_command()
        if not password.strip():
            raise ChannelDown(f"ravenpost.toml: {source} is empty or not set")
        return password.strip()

    def _run_password_command(self) -> str:
        try:
            command = self.password_command or ""
            return subprocess.run(
                command, shell=True, capture_output=True, text=True, timeout=TIMEOUT, check=True
            ).stdout
        except subprocess.SubprocessError:
            raise ChannelDown("ravenpost.toml: `password_command` failed") from None


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    address: str
    database: str | None = None
    plus_addressing: bool = True
    imap: Server | None = None
    smtp: Server | None = None

    def __post_init__(self) -> None:
        self.address = addresses.tidy(self.address)
        if not addresses.is_address(self.address):
            raise ValueError("`address` is not an email address")
        if (self.imap is None) != (self.smtp is None):
            raise ValueError("give both `imap` and `smtp`, or neither")

    @property
    def servers(self) -> list[Server]:
        return [server for server in (self.imap, self.smtp) if server]


def load(file: Path) -> Settings:
    settings = files.convert(file, files.read_toml(file), Settings)
    for server in settings.servers:
        if server.password_file:
            # Under systemd, a bare name is that of a credential.
            server.password_file = str(Path(os.environ.get("CREDENTIALS_DIRECTORY", file.parent), server.password_file))
        if server.ca_file:
            server.ca_file = str(file.parent / server.ca_file)
    return settings
