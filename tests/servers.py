"""Real IMAP and SMTP servers on loopback, with certificates from a throw-away authority."""

import base64
import grp
import logging
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from tests.club import GAME, parse

DOVECOT = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns about itself at each login.
USER, PASSWORD = "demouser", "demopass"  # The one account that pymap's in-memory backend has.
# By default it spends a tenth of a second on hashing the password at each login.
_PYMAP = """
from pysasl.hashing import BuiltinHash
from pymap.main import main
BuiltinHash.__init__.__kwdefaults__["rounds"] = 1
main()
"""


def until(condition, seconds=30):
    """Waits for a truthy answer. The limit only ends a test that has hung."""
    limit = time.monotonic() + seconds
    while not (answer := condition()):
        if time.monotonic() > limit:
            raise TimeoutError(f"nothing after {seconds} s")
        time.sleep(0.005)
    return answer


def _unused_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _answers(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _dovecot_settings(folder, port):
    me = pwd.getpwuid(os.geteuid())
    keeper = pwd.getpwnam("nobody") if me.pw_uid == 0 else me  # Dovecot refuses to own mail as root.
    (folder / "boxes").mkdir(exist_ok=True)
    os.chown(folder / "boxes", keeper.pw_uid, keeper.pw_gid)
    lines = [
        "protocols = imap",
        "listen = 127.0.0.1",
        "auth_mechanisms = plain xoauth2",
        *(f"{key} = {folder}/{key}" for key in ("base_dir", "state_dir", "log_path")),
        *(f"{key} = <{folder}/server.pem" for key in ("ssl_cert", "ssl_key")),
        f"mail_location = maildir:{folder}/boxes/%n",
        f"mail_uid = {keeper.pw_uid}\nmail_gid = {keeper.pw_gid}\nfirst_valid_uid = 1",
        f"passdb {{\n driver = static\n args = password={PASSWORD}\n}}",
        f"service imap-login {{\n chroot =\n inet_listener imap {{\n port = 0\n }}\n inet_listener imaps {{\n port = {port}\n }}\n}}",  # noqa: E501
        "service anvil {\n chroot =\n}",
    ]
    if me.pw_uid != 0:
        lines += [f"default_{role}_user = {me.pw_name}" for role in ("login", "internal")]
        lines.append(f"default_internal_group = {grp.getgrgid(me.pw_gid).gr_name}")
    return "\n".join(lines) + "\n"


class Provider:
    """A mail provider: pymap with STARTTLS or Dovecot with TLS for IMAP, and aiosmtpd likewise for SMTP."""

    def __init__(self, folder, imap):
        self.folder, self.kind = folder, imap
        self.imap_port, self.smtp_port = _unused_port(), _unused_port()
        self.raw = []  # Each mail taken, with when.
        self.refusals = {}  # An address, and the reply that RCPT gets for it.
        self.database = None  # The URL that a home of this provider's is to use.
        self.delivers_to = None  # Mail to an address that begins so is put in the IMAP inbox.
        self.login_refusal, self.tokens = None, []
        authority = trustme.CA()
        authority.cert_pem.write_to_path(folder / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        (folder / "password").touch(0o600)
        (folder / "password").write_text(PASSWORD)
        self.trust = ssl.create_default_context(cafile=folder / "ca.pem")

    @property
    def sent(self):
        return [parse(raw) for _, raw in list(self.raw)]

    def settings(self, *, trusted=True, password=None):
        security = "tls" if self.kind == "dovecot" else "starttls"
        shared = f'host = "127.0.0.1"\nsecurity = "{security}"\nusername = "{USER}"\n'
        shared += (
            f'password_command = "echo {password}"\n' if password else f'password_file = "{self.folder}/password"\n'
        )
        shared += f'ca_file = "{self.folder}/ca.pem"\n' if trusted else ""
        head = f'address = "{GAME}"\n' + (f'database = "{self.database}"\n' if self.database else "")
        return f"{head}[imap]\nport = {self.imap_port}\n{shared}[smtp]\nport = {self.smtp_port}\n{shared}"

    def start_imap(self):
        pem = self.folder / "server.pem"
        if self.kind == "dovecot":
            (self.folder / "conf").write_text(_dovecot_settings(self.folder, self.imap_port))
            command = [DOVECOT, "-F", "-c", self.folder / "conf"]
        else:
            command = [sys.executable, "-c", _PYMAP, "--host", "127.0.0.1", "--port", str(self.imap_port)]
            command += ["--no-service", "managesieve", "--cert", pem, "--key", pem, "dict"]
        environment = {"DOVECOT_HOSTDOMAIN": "localhost"}
        self._imap = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL, start_new_session=True)
        until(lambda: _answers(self.imap_port))

    def stop_imap(self):
        if self._imap.poll() is None:
            os.killpg(self._imap.pid, 9)
            self._imap.wait()
            (self.folder / "base_dir" / "master.pid").unlink(missing_ok=True)

    def start_smtp(self):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "server.pem")
        implicit = {"ssl_context": tls, "auth_require_tls": False}
        security = implicit if self.kind == "dovecot" else {"tls_context": tls, "auth_required": True}
        self._smtp = Controller(
            self, "127.0.0.1", self.smtp_port, server_hostname="localhost", authenticator=self._log_in, **security
        )
        try:
            self._smtp.start()
        except TimeoutError:  # Under load, aiosmtpd now and then misses its own first connection.
            self._smtp.stop(no_assert=True)
            self.start_smtp()

    def stop_smtp(self):
        if self._smtp:
            self._smtp.stop()
        self._smtp = None

    def _log_in(self, server, session, envelope, mechanism, given):
        success = given.password == PASSWORD.encode() and not self.login_refusal
        return AuthResult(success=success, handled=False, message=self.login_refusal)

    async def auth_XOAUTH2(self, server, arguments):
        self.tokens.append(base64.b64decode(arguments[1]).decode().partition("Bearer ")[2].strip("\x01"))
        return AuthResult(success=self.tokens[-1] == PASSWORD, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.raw.append((time.perf_counter(), envelope.content))
        if self.delivers_to and envelope.rcpt_tos[0].startswith(self.delivers_to):
            self.deliver(envelope.content.replace(b"\r\n", b"\n"))
        return "250 OK"

    @contextmanager
    def client(self):
        with IMAPClient(
            "127.0.0.1", self.imap_port, ssl=self.kind == "dovecot", ssl_context=self.trust, timeout=20
        ) as client:
            if self.kind != "dovecot":
                client.starttls(self.trust)
            client.login(USER, PASSWORD)
            yield client

    def deliver(self, *mails, folder="INBOX", at=None):
        with self.client() as client:
            if not client.folder_exists(folder):
                client.create_folder(folder)
            for raw in mails:
                client.append(folder, raw.replace(b"\n", b"\r\n"), msg_time=at)


@contextmanager
def provider(imap):
    with tempfile.TemporaryDirectory() as folder:  # A short path, which Dovecot's sockets need.
        Path(folder).chmod(0o755)
        running = Provider(Path(folder), imap)
        running.start_imap()
        try:
            running.start_smtp()
            yield running
            running.stop_smtp()
        finally:
            running.stop_imap()
