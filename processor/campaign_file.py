"""Reading a campaign file, and finding all that is wrong with it before anything is created."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import msgspec
from msgspec import Meta

from engine.book import Book
from engine.game import Rules, make_book
from engine.rulesets import RULE_SETS
from orders.misread import Misread
from orders.names import LONGEST_NAME, letters
from processor import addresses, files, schedule
from processor.errors import UserError

_FOR_THE_BOOK = ("battles", "options", "data", "map")


def name_problem(name: str) -> str | None:
    if not letters(name) or len(name) > LONGEST_NAME or not name.isprintable():
        return f"a name needs a letter, and at most {LONGEST_NAME} characters on one line"
    if set(name) & set(",;?@"):
        return "a name cannot have a comma, semicolon, question mark or @, since it is typed in orders"
    return None


class Member(msgspec.Struct):
    """A player's other keys are the rule set's to check."""

    name: str
    email: str
    timezone: str | None = None

    def __post_init__(self) -> None:
        self.name, self.email = " ".join(self.name.split()), addresses.tidy(self.email)
        if problem := name_problem(self.name):
            raise ValueError(f"`name`: {problem}")
        if not addresses.is_address(self.email):
            raise ValueError(f"`email`: “{self.email}” is not an email address")
        self.timezone = self.timezone and _time_zone(self.timezone)


class StaffMember(Member, forbid_unknown_fields=True):
    pass


class Heading(msgspec.Struct, forbid_unknown_fields=True):
    """The keys that every rule set shares."""

    name: str
    rules: str
    title: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    timezone: str = "UTC"
    deadline: str = ""
    settle: str = "10 minutes"
    signup: bool = False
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
        self._check_people()

    def _check_people(self) -> None:
        by_name: dict[str, Member] = {}
        by_address: dict[str, Member] = {}
        for role, members in (("players", self.players), ("staff", self.staff)):
            in_role: set[str] = set()
            for member in members:
                if letters(member.name) in in_role:
                    raise ValueError(f"`{role}`: the `name` {member.name} is given twice")
                in_role.add(letters(member.name))
                if by_name.setdefault(letters(member.name), member).email != member.email:
                    raise ValueError(f"`{role}`: {member.name} has a different `email` under `players`")
                if letters((first := by_address.setdefault(member.email, member)).name) != letters(member.name):
                    raise ValueError(f"`{role}`: {first.name} and {member.name} share the `email` {member.email}")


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


def load(path: Path, game_address: str) -> CampaignFile:
    table = files.read_toml(path)
    given: dict[str, Any] = {key: table.pop(key) for key in _FOR_THE_BOOK if key in table}
    sets = tuple(given)
    heading = files.convert(path, table, Heading)
    for member in (*heading.players, *heading.staff):
        if addresses.reaches(member.email, game_address):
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
        return CampaignFile(path, heading, rules, make_book(rules, given), sets)
    except msgspec.ValidationError as error:
        raise files.invalid(path, error) from None
