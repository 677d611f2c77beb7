"""Email addresses, as Ravenpost compares them."""

import re

_ADDRESS = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+(?:\.[a-z0-9!#$%&'*+/=?^_`{|}~-]+)*@[a-z0-9-]+(?:\.[a-z0-9-]+)*")


def tidy(address: str) -> str:
    return address.strip().lower()


def is_address(address: str) -> bool:
    return len(address) <= 254 and _ADDRESS.fullmatch(address) is not None


def reaches(address: str, mailbox: str) -> bool:
    """Whether mail to `address` lands in `mailbox`, as it does with any plus-tag."""
    local, _, domain = mailbox.partition("@")
    return address == mailbox or (address.startswith(f"{local}+") and address.endswith(f"@{domain}"))


def tagged(mailbox: str, tag: str) -> str:
    return mailbox.replace("@", f"+{tag}@")


def same_mailbox(one: str, other: str) -> bool:
    return re.sub(r"\+[^@]*", "", one) == re.sub(r"\+[^@]*", "", other)
