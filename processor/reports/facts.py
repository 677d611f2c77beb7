"""What a template is given. It is built from one reader's view, so no template can print a secret of anyone else's."""

from typing import Any

from engine.dice import commitment
from engine.game import CALLED_OFF, Sight
from engine.protocol import Prompt, Standing
from processor.store.tables import EMAIL, Person
from processor.turns.match import Match


def _sight(match: Match, reader: Person | None) -> Sight | None:
    return match.sight(reader) if match.started and not match.hides_results_from(reader) else None


def prompt_for(match: Match, reader: Person | None) -> Prompt:
    return sight.prompt() if (sight := _sight(match, reader)) else Prompt()


def standing_for(match: Match, reader: Person | None) -> Standing:
    return Standing(0, "With staff for review", timed=False) if match.hides_results_from(reader) else match.standing


def facts(match: Match, reader: Person | None) -> dict[str, Any]:
    campaign, standing, sight = match.campaign, standing_for(match, reader), _sight(match, reader)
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
        "owing": [person.name for person in match.owing] if sight else [],
        "awaited": bool(sight and match.awaited),
        "staff": [person.name for person in match.staff],
        "commitment": commitment(campaign.seed),
        "seed": campaign.seed if match.status == "finished" else None,
        "was_called_off": bool(standing.ending and standing.ending.name == CALLED_OFF),
        "resigned": bool(reader and reader.resigned and not reader.staff),
        "autopilot": bool(reader and reader.autopilot),
        "away_until": reader.away_until if reader and match.is_away(reader) else None,
        "reader": match.viewer(reader),
        "by_mail": by_mail,
        "mail": "mail" if by_mail else "message",
        "polled": campaign.polled,
        "zone": match.zone(reader),
        "view": sight.view if sight else None,
        "survey": sight.survey() if sight else None,
        "dockets": sight.requests if sight and reader else [],
        "prompt": prompt_for(match, reader),
        "on_file": match.on_file(reader) if reader and sight else [],
        "forecast": match.forecast(reader) if reader and sight and reader.sheet.orders else None,
        "has_map": match.rules.picture is not None,
        "has_stumbled": bool(reader and reader.sheet.stumbled),
        "waiting": bool(reader and reader.sheet.waiting),
    }
