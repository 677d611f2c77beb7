"""Failures, each of which can be told in one line."""

import traceback
from pathlib import Path


class UserError(Exception):
    """Something that the host can put right. The message says what."""


class Faults(UserError):
    """Several things to put right, each on a line of its own."""

    def __init__(self, summary: str, lines: list[str]) -> None:
        super().__init__(summary)
        self.lines = lines


class ChannelDown(UserError):
    """A mail server or a forum cannot be reached, or will not let us in."""


class Busy(ChannelDown):
    """It works, and has asked us to come back later."""

    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Undeliverable(Exception):
    """One letter, or one call to a forum, was refused. Others may still go."""

    def __init__(self, reason: str, *, for_good: bool = False) -> None:
        super().__init__(reason)
        self.for_good = for_good


def locate(error: BaseException) -> str:
    """An unexpected error's type and place. Its message is left out, since it may quote an order."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
