"""Why some words could not be read as an order."""


class Misread(Exception):
    """`typed` is the part at fault and `meant` what could stand in its place ("" to leave it out).

    `near` says that something in the words was recognised, so they were meant as an order and are not chat.
    """

    def __init__(self, reason: str, typed: str = "", meant: str | None = None, *, near: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.typed = typed
        self.meant = meant
        self.near = near


class Incomplete(Misread):
    """The words ran out before a field that the order needs."""
