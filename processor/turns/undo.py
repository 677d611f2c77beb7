"""Going back to before the last resolved phase. It is one more step in the log, which is never rewritten."""

from msgspec.structs import replace
from sqlalchemy import select, update

from engine.protocol import Delay, Rewind
from engine.replay import restore_sheets
from engine.requests import orders as requests
from processor.store.tables import LoggedStep
from processor.turns import news, phases
from processor.turns.match import Match

_LOST = "and would be lost. ADJUST can put things right."
_ABOUT_REQUESTS = {kind.verb for kind in requests.KINDS}


def obstacle(match: Match) -> str | None:
    campaign, last = match.campaign, match.campaign.last_close
    if match.rules.endless:
        return "Nothing here is resolved by phases. REVERT undoes a request."
    if match.status == "finished":
        return "The campaign is over and its seed is published, so its dice are known."
    if last is None or last.undone:
        return "No phase has been resolved since the last UNDO." if last else "No phase has been resolved yet."
    since = select(LoggedStep).filter_by(campaign_id=campaign.id).where(LoggedStep.number > last.step)
    for step in match.session.scalars(since.order_by(LoggedStep.number)):
        kind = (step.input or {}).get("type")
        by_a_bot = step.person is None and step.phase == campaign.phase  # It opened no phase, and will be done again.
        if kind == "Act" and not by_a_bot and (verb := step.input["order"]["verb"]) not in _ABOUT_REQUESTS:
            what = "An order" if match.language.kinds[verb].secret else verb
            return f"{what} from {step.input['sender']['name']} has taken effect since, {_LOST}"
        if kind in ("Ring", "Rename", "Finish"):
            return f"More has happened since the phase was resolved, {_LOST}"
    return None


def undo(match: Match, by: str, reason: str, agreed: tuple[str, ...] = ()) -> None:
    campaign, last = match.campaign, match.campaign.last_close
    assert last
    if campaign.in_review:  # Nobody has seen what came of it, and now nobody need.
        unseen = (
            update(LoggedStep)
            .filter_by(campaign_id=campaign.id)
            .where(LoggedStep.number.between(last.first_step, last.step))
        )
        match.session.execute(unseen.values(unreported=True))
    sheets = restore_sheets(last.tries[-1].orders, match.language)
    for person in match.players:
        match.file(person, sheets.get(person.name, ()))
        person.silences = last.silences.get(person.name, 0)
    match.announce(news.Undone(by, reason, last.title, agreed))
    phases.pause(match)
    campaign.paused_at = match.now
    phases.step(match, Rewind(last.state))
    campaign.last_close, campaign.in_review = replace(last, undone=True), False
    if match.standing.timers:
        phases.step(match, Delay(match.now - last.at))
    match.log("undid the last phase")
