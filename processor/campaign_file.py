"""Reading a campaign file, and finding all that is wrong with it before anything is created."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, get_type_hints

import msgspec
from msgspec import Meta

from engine.book import Book
from engine.game import Rules, make_book
from engine.rulesets import RULE_SETS
from orders.misread import Misread
from orders.names import LONGEST_NAME, letters
from processor import addresses, files, schedule
from processor.errors import UserError
from processor.settings import Settings
from processor.store.records import Address
from processor.store.tables import EMAIL, PASTE

_FOR_THE_BOOK = ("battles", "options", "data", "map")
_THREAD = re.compile(r"(?:^|/topic/|/t/(?:[^/]*[^\d/][^/]*/)?|/channels/\d+/)([0-9]{1,20})(?:$|[/?#])")


def name_problem(name: str) -> str | None:
    if not letters(name) or len(name) > LONGEST_NAME or not name.isprintable():
        return f"a name needs a letter, and at most {LONGEST_NAME} characters on one line"
    if set(name) & set(",;?@"):
        return "a name cannot have a comma, semicolon, question mark or @, since it is typed in orders"
    return None


class Member(msgspec.Struct):
    """A player's other keys are the rule set's to check."""

    name: str
    email: str = ""
    forum: str | int | None = None  # Their name there, or their id.
    timezone: str | None = None

    def __post_init__(self) -> None:
        self.name, self.email = " ".join(self.name.split()), addresses.tidy(self.email)
        if problem := name_problem(self.name):
            raise ValueError(f"`name`: {problem}")
        self.forum = self.forum.strip().removeprefix("@") if isinstance(self.forum, str) else self.forum
        if not (self.email or self.forum):
            raise ValueError("give an `email`, or a `forum` name, with the key spelt just so")
        if self.email and not addresses.is_address(self.email):
            raise ValueError(f"`email`: “{self.email}” is not an email address")
        self.timezone = self.timezone and _time_zone(self.timezone)


class StaffMember(Member, forbid_unknown_fields=True):
    pass


class Board(msgspec.Struct, forbid_unknown_fields=True):
    """The campaign's forum: one of the settings', or one that staff paste to."""

    site: str | None = None
    thread: str | int = ""
    paste: Literal["bbcode", "markdown"] | None = None

    def __post_init__(self) -> None:
        if self.paste and (self.site or self.thread):
            raise ValueError("`paste` is for a board with no connector, so it takes no `site` or `thread`")
        if self.thread and not (found := _THREAD.search(str(self.thread).strip())):
            raise ValueError("`thread` must be the thread's number or its address")
        self.thread = found[1] if self.thread and found else ""


class Heading(msgspec.Struct, forbid_unknown_fields=True):
    """The keys that every rule set shares."""

    name: str
    rules: str
    title: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    timezone: str = "UTC"
    deadline: str = ""
    settle: str = "10 minutes"
    signup: bool = False
    review: bool = False
    forum: Board | None = None
    players: list[Member] = []
    staff: list[StaffMember] = []

    def __post_init__(self) -> None:
        self.name, self.rules = self.name.strip().lower(), self.rules.strip().lower()
        self.title = " ".join(self.title.split())
        word = self.name.replace("-", "").replace("_", "")
        if not (word.isalnum() and word.isascii() and len(self.name) <= 40 and self.name[0].isalnum()):
            raise ValueError("`name` must be one word of up to 40 letters, digits, - and _")
        if self.rules not in RULE_SETS:
            raise ValueError(f"`rules`: there is no rule set called “{self.rules}”; choose from {', '.join(RULE_SETS)}")
        self.timezone, self.deadline = _time_zone(self.timezone), self.deadline or RULE_SETS[self.rules].rhythm
        for key, read in (("deadline", schedule.rhythm), ("settle", schedule.length)):
            try:
                read(getattr(self, key))
            except ValueError as error:
                raise ValueError(f"`{key}`: {error}") from None
        if self.signup and not self.staff:
            raise ValueError("`signup` needs someone under `staff`, to ADMIT players and START")
        if RULE_SETS[self.rules].ledger.kinds and not self.staff:
            raise ValueError(f"`staff`: {self.rules} needs someone to decide its requests")
        if self.review and not self.has_reviewer:
            raise ValueError("`review` needs someone under `staff` who holds no seat")
        self._check_people()

    @property
    def has_reviewer(self) -> bool:
        return not {letters(each.name) for each in self.staff} <= {letters(each.name) for each in self.players}

    def _check_people(self) -> None:
        by_name: dict[tuple[str, str], str] = {}
        by_address: dict[str, Member] = {}
        for role, members in (("players", self.players), ("staff", self.staff)):
            in_role: set[str] = set()
            for member in members:
                if letters(member.name) in in_role:
                    raise ValueError(f"`{role}`: the `name` {member.name} is given twice")
                in_role.add(letters(member.name))
                for key, value in (("email", member.email), ("forum", str(member.forum or "").lower())):
                    if by_name.setdefault((key, letters(member.name)), value) != value:
                        raise ValueError(f"`{role}`: {member.name} has a different `{key}` under `players`")
                    if value and letters((first := by_address.setdefault(value, member)).name) != letters(member.name):
                        raise ValueError(f"`{role}`: {first.name} and {member.name} share the `{key}` {value}")


def _time_zone(typed: str) -> str:
    try:
        return schedule.time_zone(typed)
    except Misread as misread:
        raise ValueError(f"`timezone`: {misread.reason}") from None


@dataclass(frozen=True)
class CampaignFile:
    path: Path
    heading: Heading
    rules: Rules
    book: Book
    sets: tuple[str, ...]  # The book's keys that the file gives itself.
    channel: str | None = None  # Its forum.
    thread: str = ""
    polled: bool = False
    forum_ids: dict[str, str] = field(default_factory=dict)  # For each forum name, once it has been looked up.

    def addresses_of(self, member: Member) -> list[Address]:
        name = str(member.forum or "")
        on_forum = [Address(self.channel, self.forum_ids.get(name, name), name)] if name and self.channel else []
        return on_forum + [Address(EMAIL, member.email)] * bool(member.email)


def _forum(path: Path, heading: Heading, settings: Settings) -> tuple[str | None, str, bool]:
    """The channel, the thread, and whether orders are read there."""
    board, sites = heading.forum, settings.forums
    members = (*heading.players, *heading.staff)
    if board and board.paste:
        if not any(member.email for member in heading.staff):
            raise UserError(f"{path}: `forum.paste` needs one of `staff` with an `email`, to be sent the posts")
        return PASTE, board.paste, False
    name = board and (board.site or (next(iter(sites)) if len(sites) == 1 else None))
    if board and name not in sites:
        raise UserError(
            f"{path}: `forum.site` must name one of ravenpost.toml's [forums]: {', '.join(sites) or 'it has none'}"
        )
    reads = bool(name and sites[name].reads)
    if board and reads and not board.thread:
        raise UserError(f"{path}: `forum.thread` must be given")
    if not reads and (member := next((member for member in members if member.forum), None)):
        raise UserError(f"{path}: {member.name} has a `forum` name, but the campaign has no [forum] that takes orders")
    return name or None, str(board.thread) if board else "", reads


def _book_for(table: dict[str, Any]) -> type[Book]:
    rules = RULE_SETS.get(str(table.get("rules")).strip().lower())
    return rules.book if rules else Book


def load(path: Path, settings: Settings) -> CampaignFile:
    table = files.read_toml(path)
    given: dict[str, Any] = {key: table.pop(key) for key in _FOR_THE_BOOK if key in table}
    sets = tuple(given)
    heading = files.convert(path, table, Heading, _book_for(table))
    for member in (*heading.players, *heading.staff):
        if addresses.reaches(member.email, settings.address):
            raise UserError(f"{path}: {member.name}'s `email` is the game's own mailbox")
    given["players"] = [
        {key: value for key, value in written.items() if key not in Member.__struct_fields__} | {"name": member.name}
        for written, member in zip(table.get("players", ()), heading.players, strict=True)
    ]
    rules = RULE_SETS[heading.rules]
    if "map" in given and not rules.picture:
        raise UserError(f"{path}: `map`: {rules.title} is played without one")
    if isinstance(given.get("map"), str):
        map_file = path.parent / given["map"]
        if not (given["map"].isprintable() and map_file.is_file()):
            raise UserError(f"{path}: `map`: there is no file {given['map']!r} beside it")
        given["map"] = files.read_toml(map_file)
        files.convert(map_file, given["map"], get_type_hints(rules.book)["map"])
    try:
        return CampaignFile(path, heading, rules, make_book(rules, given), sets, *_forum(path, heading, settings))
    except msgspec.ValidationError as error:
        raise files.invalid(path, error, Heading, rules.book) from None
