"""UNDO. From staff who hold a seat it waits for other staff, or every rival, to agree."""

from msgspec import to_builtins
from msgspec.structs import replace

from orders.players import Agree
from processor.intake.receipt import Refused
from processor.reports import letters
from processor.store.records import Motion, Question
from processor.store.tables import Person
from processor.turns import undo
from processor.turns.match import Match


def _rivals(match: Match, by: str) -> list[Person]:
    return [each for each in match.players if each.name not in (by, *match.standing.out) and not each.resigned]


def propose(match: Match, by: Person, reason: str) -> str | None:
    """Returns what it still waits for, if anything."""
    if obstacle := undo.obstacle(match):
        raise Refused(obstacle)
    motion = match.campaign.motion
    if motion and motion.by != by.name:
        return agree(match, by)
    asked = [each for each in dict.fromkeys((*match.staff, *_rivals(match, by.name))) if each is not by]
    if not by.plays or not asked:
        undo.undo(match, by.name, reason)
        return None
    match.campaign.motion = Motion(by.name, reason)
    for person in asked:
        letter = letters.compose_notice(match, person, "motion", by=by.name, reason=reason)
        letter.question = Question(yes=to_builtins(Agree()))
        match.session.add(letter)
    return "You hold a seat, so the UNDO waits until other staff, or all your rivals, agree. They have been asked."


def agree(match: Match, person: Person) -> str | None:
    motion = match.campaign.motion
    if motion is None:
        raise Refused("No UNDO waits for agreement.")
    rivals = _rivals(match, motion.by)
    if person.name == motion.by or not (person.staff or person in rivals):
        raise Refused("It is for other staff, or for the proposer's rivals, to agree.")
    if obstacle := undo.obstacle(match):
        raise Refused(obstacle)
    motion = match.campaign.motion = replace(motion, agreed=tuple(dict.fromkeys((*motion.agreed, person.name))))
    if not person.staff and (missing := [each.name for each in rivals if each.name not in motion.agreed]):
        return f"The UNDO still waits for {', '.join(missing)}, or for other staff."
    undo.undo(match, motion.by, motion.reason, motion.agreed)
    return None
