"""`ravenpost.toml`: the game's mailbox and forums, and how to log in to them."""

import ipaddress
import os
import re
import ssl
import subprocess
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import msgspec

from processor import addresses, files, schedule
from processor.errors import ChannelDown, UserError

TIMEOUT = 30  # Seconds that a server, or a password command, may keep us waiting.


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_safe(url: str) -> bool:
    parts = urlsplit(url)
    return bool(parts.hostname) and (
        parts.scheme == "https" or (parts.scheme == "http" and _is_loopback(parts.hostname or ""))
    )


def _trust(ca_file: str | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise ChannelDown(f"ravenpost.toml: `ca_file`: {ca_file}: {error.strerror}") from None


def _secret(what: str, variable: str | None, file: str | None, command: str | None) -> str:
    """Read at each login, so that a changed one needs no restart."""
    try:
        if variable is not None:
            source, secret = f"`{what}_env`: {variable}", os.environ.get(variable, "")
        elif file is not None:
            source, secret = f"`{what}_file`: {file}", files.read_text(Path(file))
        else:
            source = f"`{what}_command`: its output"
            secret = subprocess.run(
                command or "", shell=True, capture_output=True, text=True, timeout=TIMEOUT, check=True
            ).stdout
    except UserError as error:
        raise ChannelDown(f"ravenpost.toml: `{what}_file`: {error}") from None
    except subprocess.SubprocessError:
        raise ChannelDown(f"ravenpost.toml: `{what}_command` failed") from None
    if not secret.strip():
        raise ChannelDown(f"ravenpost.toml: {source} is empty or not set")
    return secret.strip()


class Server(msgspec.Struct, forbid_unknown_fields=True):
    host: Annotated[str, msgspec.Meta(pattern=r"^[\w:-]{1,63}(\.[\w-]{1,63})*$")]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    security: Literal["tls", "starttls", "none"] = "tls"
    auth: Literal["password", "xoauth2"] = "password"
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
        if self.auth == "xoauth2" and not self.username:
            raise ValueError("`auth` needs a `username`, and a `password_command` that prints the token")

    def trust(self) -> ssl.SSLContext:
        return _trust(self.ca_file)

    def password(self) -> str:
        return _secret("password", self.password_env, self.password_file, self.password_command)


class ForumSite(msgspec.Struct, forbid_unknown_fields=True):
    kind: Literal["discourse", "nodebb", "discord", "discord-webhook"]
    url: str = ""
    username: str | None = None
    token_env: str | None = None
    token_file: str | None = None
    token_command: str | None = None
    poll: str = "15 seconds"
    ca_file: str | None = None

    def __post_init__(self) -> None:
        self.url = self.url.strip().rstrip("/") or "https://discord.com/api/v10" * self.kind.startswith("discord")
        if not _is_safe(self.url):
            raise ValueError("`url` must begin with https://, or with http:// only for this machine")
        if sum(source is not None for source in (self.token_env, self.token_file, self.token_command)) != 1:
            raise ValueError("give one of `token_env`, `token_file` and `token_command`")
        if self.kind == "discourse" and not (self.username and self.username.isascii()):
            raise ValueError("`username` must be that of the account which the key is for")
        try:
            if not schedule.length(self.poll):
                raise ValueError("it must be longer than that")
        except ValueError as error:
            raise ValueError(f"`poll`: {error}") from None

    @property
    def reads(self) -> bool:
        return self.kind != "discord-webhook"

    def trust(self) -> ssl.SSLContext:
        return _trust(self.ca_file)

    def token(self) -> str:
        token = _secret("token", self.token_env, self.token_file, self.token_command)
        if not re.fullmatch("[!-~]+", token):
            raise ChannelDown("ravenpost.toml: a forum's token has a space or an unusual character in it")
        return token

    def webhook(self) -> str:
        if not _is_safe(address := self.token()):
            raise ChannelDown("ravenpost.toml: a webhook's token must be its whole address, from https://")
        return address


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    address: str
    database: str | None = None
    plus_addressing: bool = True
    web_url: str | None = None
    imap: Server | None = None
    smtp: Server | None = None
    forums: dict[str, ForumSite] = {}

    def __post_init__(self) -> None:
        self.address = addresses.tidy(self.address)
        if not addresses.is_address(self.address):
            raise ValueError("`address` is not an email address")
        if (self.imap is None) != (self.smtp is None):
            raise ValueError("give both `imap` and `smtp`, or neither")
        if self.web_url is not None:
            self.web_url = f"{self.web_url.strip().rstrip('/')}/"
            if not (_is_safe(self.web_url) and re.fullmatch(r"[\w.:/~-]+", self.web_url, re.A)):
                raise ValueError("`web_url` must be a plain address that begins with https://")
        for name in self.forums:
            if not re.fullmatch(r"[\w-]{1,40}", name) or name in ("email", "paste"):
                raise ValueError(f"`forums`: “{name}” will not do as a name; use one word, other than email or paste")

    @property
    def servers(self) -> list[Server]:
        return [server for server in (self.imap, self.smtp) if server]


def load(file: Path) -> Settings:
    settings = files.convert(file, files.read_toml(file), Settings)
    secrets = os.environ.get(
        "CREDENTIALS_DIRECTORY", file.parent
    )  # Under systemd, a bare name is that of a credential.
    for server in settings.servers:
        server.password_file = server.password_file and str(Path(secrets, server.password_file))
    for site in settings.forums.values():
        site.token_file = site.token_file and str(file.parent / site.token_file)
    remotes: list[Server | ForumSite] = [*settings.servers, *settings.forums.values()]
    for remote in remotes:
        remote.ca_file = remote.ca_file and str(file.parent / remote.ca_file)
    return settings
