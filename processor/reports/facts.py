"""What a template is given. It is built from one reader's view, so no template can print a secret of anyone else's."""

from typing import Any

from engine.dice import commitment
from engine.protocol import Prompt
from processor.store.tables import EMAIL, Person
from processor.turns.match import Match


def prompt_for(match: Match, reader: Person | None) -> Prompt:
    return match.sight(reader).prompt() if match.started else Prompt()


def facts(match: Match, reader: Person | None) -> dict[str, Any]:
    campaign, standing = match.campaign, match.standing
    by_mail = reader is not None and reader.contact().channel == EMAIL
    return {
        "name": campaign.name,
        "title": campaign.title,
        "rules": campaign.rules,
        "rules_title": match.rules.title,
        "book": match.book,
        "status": match.status,
        "standing": standing,
        "deadline": campaign.deadline,
        "in_grace": campaign.in_grace,
        "settle": campaign.settle,
        "owing": [person.name for person in match.owing],
        "staff": [person.name for person in match.staff],
        "commitment": commitment(campaign.seed),
        "seed": campaign.seed if standing.ending else None,
        "reader": match.viewer(reader),
        "by_mail": by_mail,
        "mail": "mail" if by_mail else "message",
        "polled": campaign.polled,
        "zone": match.zone(reader),
        "view": match.sight(reader).view if match.started else None,
        "survey": match.sight(reader).survey() if match.started else None,
        "dockets": match.sight(reader).requests if match.started and reader else [],
        "prompt": prompt_for(match, reader),
        "on_file": match.on_file(reader) if reader else [],
        "forecast": match.forecast(reader) if reader and reader.sheet.orders else None,
        "has_map": match.rules.picture is not None,
        "waiting": bool(reader and reader.sheet.waiting),
    }
