"""Mail that no person sent. It has no effect and gets no answer, so two machines can never talk in a loop."""

import re
from collections.abc import Callable

from flufl.bounce import all_failures

from processor import addresses
from processor.channels.mail import body
from processor.channels.mail.incoming import Mail
from processor.intake.quotes import TooMuch

_DAEMON = re.compile(r"(?:mailer-daemon|postmaster|mail-?delivery)[^@]*@", re.I)
_AWAY = re.compile(
    r"(?:automatic reply|auto(?:matic)?[ -]?(?:reply|response)|out of (?:the )?office"
    r"|automatische antwort|réponse automatique)(?: autoreply)? ?(?::|$)",
    re.I,
)
_LARGEST_BOUNCE = 1024 * 1024


def _is_bounce(mail: Mail, game: str) -> bool:
    is_report = mail.head.get_content_type() == "multipart/report"
    return is_report or bool(mail.header("X-Failed-Recipients")) or bool(_DAEMON.search(mail.header("From")))


def _is_auto_reply(mail: Mail, game: str) -> bool:
    return (
        mail.header("Auto-Submitted").lower().partition(";")[0].strip() not in ("", "no")
        or mail.header("Return-Path") == "<>"
        or mail.header("Precedence").lower() in ("auto_reply", "bulk", "junk")
        or bool(mail.header("X-Autoreply", "X-Autorespond"))
        or bool(_AWAY.match(mail.subject))
    )


def _is_ours(mail: Mail, game: str) -> bool:
    return addresses.reaches(mail.sender or "", game)


def _has_no_sender(mail: Mail, game: str) -> bool:
    return mail.sender is None


CHECKS: tuple[tuple[str, Callable[[Mail, str], bool]], ...] = (
    ("bounce", _is_bounce),
    ("auto-reply", _is_auto_reply),
    ("our own mail", _is_ours),
    ("no sender", _has_no_sender),
)


def screened_out(mail: Mail, game: str) -> str | None:
    return next((name for name, applies in CHECKS if applies(mail, game)), None)


def bounced_addresses(mail: Mail) -> tuple[set[str], set[str]]:
    """Those that a mail reports as delayed, and as failed for good."""
    try:
        found = all_failures(body.parse(mail.raw[:_LARGEST_BOUNCE]))
    except (TooMuch, IndexError):  # One of flufl.bounce's detectors takes it that From has an address.
        return set(), set()
    delayed, failed = ({addresses.tidy(each.decode(errors="replace")) for each in group} for group in found)
    return delayed, failed
