"""A campaign's record, and checking it: each roll against the seed, and each step against the rules."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec

from engine.book import Book
from engine.dice import commitment, face
from engine.events import Event, Told, Viewer, plain
from engine.game import Game, Rules, language
from engine.protocol import Act, Close, Delay, File, Finish, Input, Rename, Rewind, Ring, Sheets
from engine.requests import events as request_events
from engine.requests import orders as requests
from orders.language import Language, language_of

Plain = dict[str, Any]
_OF_REQUESTS = {
    kind.__struct_config__.tag for kind in Event.__subclasses__() if kind.__module__ == request_events.__name__
}
_DECISIONS = {kind.verb for kind in (requests.Approve, requests.Deny, requests.Withdraw, requests.Revert)}
_TALK = {kind.verb for kind in (requests.Ask, requests.Reply, requests.Note, requests.Take)}


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One step. With no input, it is news from outside the rules."""

    number: int
    at: datetime
    rules_version: int
    person: str | None = None
    input: Plain | None = None
    on_file: dict[str, list[Plain]] = {}
    told: list[Told[Plain]] = []
    checkpoint: Plain | None = None  # If a phase opened: the game as it then stood, and its book.


class Record(msgspec.Struct, frozen=True):
    campaign: str
    rules: str
    seed_hash: str
    seed: str
    steps: list[Entry]


@dataclass
class Findings:
    rolls: int = 0
    replayed: int = 0
    not_replayed: int = 0
    faults: list[str] = field(default_factory=list)


def _of_the_rules(told: list[Told[Plain]]) -> list[Told[Plain]]:
    return [each for each in told if each.event["event"] not in _OF_REQUESTS]


def without_private_words(entry: Entry, *, requests_change_state: bool) -> Entry | None:
    """Stories, questions, notes and reasons are for a House or for staff, and a replay does without them."""
    input = entry.input or {}
    verb = input.get("order", {}).get("verb")
    if verb in _TALK or ((input.get("type") == "File" or verb in _DECISIONS) and not requests_change_state):
        return None
    if input.get("type") == "File":
        changes = [each | {"text": f"withheld {entry.number}"} if "text" in each else each for each in input["changes"]]
        input = input | {"story": "", "changes": changes}
    elif verb in _DECISIONS:
        input = input | {
            "order": {key: "withheld" if key in ("note", "reason") else each for key, each in input["order"].items()}
        }
    told = _of_the_rules(entry.told) if input else [each for each in entry.told if each.to.everyone]
    return msgspec.structs.replace(entry, input=input or None, told=told)


def restore_sheets(sheets: dict[str, list[Plain]], known: Language) -> Sheets:
    return {seat: [known.restore(order) for order in orders] for seat, orders in sheets.items()}


def _input(given: Plain, game: Game) -> Input:
    known = language(game.rules, game.book)
    match given["type"]:
        case "Close":
            return Close(restore_sheets(given["orders"], known), tuple(given["away"]), given["retake"])
        case "Act":
            return Act(msgspec.convert(given["sender"], Viewer), known.restore(given["order"]))
        case "File":
            changes = map(language_of((requests.Request, *game.rules.ledger.kinds)).restore, given["changes"])
            return File(msgspec.convert(given["sender"], Viewer), tuple(changes))
    restored: Input = msgspec.convert(given, Ring | Delay | Rewind | Rename | Finish)
    return restored


class _Replay:
    def __init__(self, rules: Rules, seed: str) -> None:
        self.rules = rules
        self.seed = seed
        self.game: Game | None = None
        self.before_close: Plain | None = None

    def _book(self, stored: Plain) -> Book:
        book: Book = msgspec.convert(stored, self.rules.book)
        return book

    def step(self, entry: Entry, given: Plain) -> str | None:
        """What is wrong with a step, if anything."""
        if given["type"] == "Begin":
            self.game, step = Game.start(self.rules, self._book(given["book"]), self.seed, entry.at)
        else:
            assert self.game
            input = _input(given, self.game)
            if isinstance(input, Rewind) and self.before_close not in (None, input.state):
                return "it goes back to a position that the campaign was not in"
            if isinstance(input, Close):
                self.before_close = plain(self.game.state)
            step = self.game.step(input, entry.at, restore_sheets(entry.on_file, language(self.rules, self.game.book)))
        if _of_the_rules(msgspec.convert(plain(step.told), list[Told[Plain]])) != _of_the_rules(entry.told):
            return "the rules give another result than the one recorded"
        if entry.checkpoint and plain(self.game.state) != entry.checkpoint["state"]:
            return "the position that follows differs from the one recorded"
        return None

    def take_up(self, checkpoint: Plain) -> None:
        stored = msgspec.json.encode({key: each for key, each in checkpoint.items() if key != "book"} | {"queue": {}})
        self.game, self.before_close = (
            Game.restore(self.rules, self._book(checkpoint["book"]), self.seed, stored.decode()),
            None,
        )


def verify(record: Record, rules: Rules) -> tuple[Findings, Game | None]:
    """Also gives the game as the replay left it. After steps of other rules, the replay takes up at the next phase."""
    found, replay = Findings(), _Replay(rules, record.seed)
    if commitment(record.seed) != record.seed_hash:
        found.faults.append("The seed does not give the published hash.")
    for entry in record.steps:
        for roll in (roll for told in entry.told for roll in told.rolls):
            found.rolls += 1
            if roll.sides < 1 or face(record.seed, roll.label, roll.sides) != roll.value:
                found.faults.append(f"Step {entry.number}: the seed does not give {roll.value} for “{roll.label}”.")
        if entry.input is None:
            continue
        if entry.rules_version == rules.version and (replay.game or entry.input.get("type") == "Begin"):
            try:
                fault = replay.step(entry, entry.input)
            except Exception:  # A record that was tampered with can break the rules' assumptions anywhere.
                fault = "the rules cannot carry it out"
            if fault is None:
                found.replayed += 1
                continue
            found.faults.append(f"Step {entry.number}: {fault}.")
        found.not_replayed += 1
        replay.game = None
        # A realm's requests that waited are not in a checkpoint, so its replay cannot be taken up.
        if entry.checkpoint and not rules.ledger.kinds and not found.faults:
            replay.take_up(entry.checkpoint)
    return found, replay.game
