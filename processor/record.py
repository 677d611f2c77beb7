"""A campaign's log as a record: for the host to check at any time, and for anyone once it is over."""

from pathlib import Path

import msgspec
from sqlalchemy import select

from engine import replay
from engine.dice import commitment
from engine.renaming import renamed
from engine.rulesets import RULE_SETS
from orders.wording import count, listing
from processor import files
from processor.errors import Faults, UserError
from processor.store.tables import Checkpoint, LoggedStep
from processor.turns.match import Match

LARGEST = 500 * files.LARGEST_FILE


def of(match: Match) -> replay.Record:
    campaign, session = match.campaign, match.session
    if not match.started:
        raise UserError(f"{campaign.name} has not started.")
    checkpoints = dict(
        session.execute(select(Checkpoint.steps, Checkpoint.state).filter_by(campaign_id=campaign.id)).all()
    )
    steps = []
    book: replay.Plain = {}
    for step in session.scalars(select(LoggedStep).filter_by(campaign_id=campaign.id).order_by(LoggedStep.number)):
        input = step.input or {}
        book = renamed(book, input["old"], input["new"]) if input.get("type") == "Rename" else input.get("book", book)
        checkpoint = None
        if step.number in checkpoints:
            checkpoint = {
                key: each for key, each in msgspec.json.decode(checkpoints[step.number]).items() if key != "queue"
            } | {"book": book}
        entry = replay.Entry(
            step.number, step.at, step.rules_version, step.person, step.input, step.on_file or {}, step.told, checkpoint
        )
        steps.append(replay.without_private_words(entry, requests_change_state=bool(match.rules.ledger.kinds)))
    return replay.Record(
        campaign.name, campaign.rules, commitment(campaign.seed), campaign.seed, list(filter(None, steps))
    )


def export(match: Match) -> bytes:
    if match.status != "finished":
        raise UserError(f"{match.campaign.name} is not over, and its record would give away the seed and the orders.")
    return msgspec.json.encode(of(match)) + b"\n"


def read(file: Path) -> replay.Record:
    if file.stat().st_size > LARGEST:
        raise UserError(f"{file}: the file is over the limit of {LARGEST >> 20} MB")
    try:
        return msgspec.json.decode(files.decode(file.read_bytes()).encode(errors="replace"), type=replay.Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"{file} is not a record from `ravenpost export --format record`: {error}") from None


def verify(record: replay.Record, state: object = None) -> str:
    """Returns what was checked, in words that give away no secret. Raises `Faults`."""
    if record.rules not in RULE_SETS:
        raise UserError(f"The record is of the rule set {record.rules}, which this Ravenpost does not have.")
    found, game = replay.verify(record, RULE_SETS[record.rules])
    if game and state and game.state != state:
        found.faults.append("The stored position is not the one that the log leads to.")
    if not record.steps or (record.steps[0].input or {}).get("type") != "Begin":
        found.faults.append("The record does not start at the campaign's beginning.")
    if game and not state and not game.standing.ending:
        found.faults.append("The record stops before the campaign's end.")
    if found.faults:
        raise Faults(f"{record.campaign} does not verify.", found.faults[:50])
    skipped = f" {count(found.not_replayed, 'step')} made under other rules could not be." * bool(found.not_replayed)
    ending = game.standing.ending if game and not state else None  # The host's may still wait for review.
    outcome = f" It ends with {listing(ending.winners) if ending.winners else 'nobody'} winning." if ending else ""
    return (
        f"{record.campaign} verifies. {count(found.rolls, 'roll')} came from the seed, and "
        f"{count(found.replayed, 'step')} replayed to the same result.{skipped}{outcome}\n"
        f"The seed's hash is {record.seed_hash}. It must be the one in the campaign's first report."
    )
