"""What a Story Request does to the realm: tried, checked again, enacted and undone."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

import msgspec

from engine.events import plain
from engine.impossible import Impossible
from engine.protocol import Ledger, Step
from engine.requests import orders as requests
from engine.requests.archive import Archive
from engine.requests.request import Edit, Proposal, Request
from engine.rulesets.houses import describe, edits, founding, importing, orders, spoils, stand_in, units, war
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.draft import Draft
from engine.rulesets.houses.realm import Battle, Character, House, Realm, Unit
from orders.order import Kind, Order
from orders.wording import excerpt

MOST_CHANGES = 30
RECENT = 5


def _free_text(draft: Draft, order: requests.Request) -> None:
    if draft.by in draft.realm.members:
        draft.own_house()


RULES: dict[Kind, Callable[[Draft, Any], None]] = {
    orders.Found: founding.found,
    orders.Enter: founding.enter,
    orders.Character: founding.character,
    orders.Fortify: founding.fortify,
    orders.Recruit: units.recruit,
    orders.Skills: units.skills,
    orders.Rename: units.rename,
    orders.Train: units.train,
    orders.Armor: units.armor,
    orders.Equip: units.equip,
    orders.War: war.declare,
    orders.Muster: war.muster,
    orders.Attach: war.attach,
    orders.Breach: war.breach,
    orders.Fight: war.fight,
    orders.Outcome: war.aftermath,
    orders.Fate: war.fate,
    orders.Veteran: spoils.veteran,
    orders.Capture: spoils.capture,
    orders.Spend: spoils.spend,
    orders.Grant: edits.grant,
    orders.Adjust: edits.adjust,
    orders.Import: importing.apply,
    requests.Request: _free_text,
}
_RECORDS = {"houses": House, "units": Unit, "characters": Character, "battles": Battle, "members": str}


def run(draft: Draft, changes: Sequence[Order]) -> Draft:
    """Raises `Impossible`."""
    if len(changes) > MOST_CHANGES:
        raise Impossible(f"A request may have at most {MOST_CHANGES} changes.")
    for change in changes:
        before = draft.realm.copy()
        RULES[type(change)](draft, change)
        if draft.realm == before and not isinstance(change, requests.Request | orders.Fight):
            raise Impossible("That is so already.")
    return draft


def _significant(house: str) -> str:
    return f"significant/{house}"


def _proposal(draft: Draft, brief: Sequence[str] = ()) -> Proposal:
    made = draft.edits()
    return Proposal(
        lines=describe.lines(draft),
        houses=tuple(draft.houses),
        against=tuple(house for house in draft.against if house not in draft.houses),
        significant=draft.significant,
        secret=draft.book.private,
        brief=tuple(brief),
        edits=made,
        relies_on=tuple(sorted(draft.read | {edit.key for edit in made})),
        topics=tuple(map(_significant, draft.houses)) if draft.significant else (),
    )


def propose(book: HousesBook, realm: Realm, request: Request, changes: Sequence[Order], archive: Archive) -> Proposal:
    draft = run(Draft(book, realm, request.by, request.id), changes)
    known = [name for name in draft.houses if name in realm.houses]
    return _proposal(draft, [_brief(name, realm.houses[name], request, archive) for name in known])


def _brief(name: str, house: House, request: Request, archive: Archive) -> str:
    recent = [
        f"{each.id}, {_ago(request.at - each.at)}: {excerpt('; '.join(each.changes), 80)}"
        for each in archive.about([_significant(name)], most=RECENT)
        if each.status == "approved"
    ]
    actions = f"Recent Significant actions: {' · '.join(recent)}." if recent else "No Significant action so far."
    return f"House {name} has Wealth {house.wealth} and {spoils.trophies(house.trophies)}. {actions}"


def _ago(since: timedelta) -> str:
    return {0: "today", 1: "a day ago"}.get(since.days, f"{since.days} days ago")


def recheck(book: HousesBook, realm: Realm, request: Request, changes: Sequence[Order]) -> None:
    draft = Draft(book, realm, request.by, request.id)
    draft.filed_earlier = True
    shown = {edit.key: edit for edit in request.proposal.edits}
    now = {edit.key: edit for edit in run(draft, changes).edits()}
    moved = [edit for key, edit in (shown | now).items() if not _holds(shown.get(key), now.get(key))]
    if moved or tuple(draft.houses) != request.proposal.houses:
        differing = [line for line in describe.lines(draft) if line not in request.proposal.lines]
        would = "; ".join(f"{line.subject}: {line.text}" for line in differing[:3])
        raise Impossible(f"What it showed has changed.{f' It would now be: {would}.' if would else ''}")


def _holds(shown: Edit | None, now: Edit | None) -> bool:
    if shown is None or now is None:
        return False
    if shown.field == "trophies":  # The draft has found that there are still enough.
        return bool(shown.after - shown.before == now.after - now.before)
    if shown.table == "units" and shown.field is None:  # A unit that was given no name takes the next one free.
        return bool(shown.after | {"name": ""} == now.after | {"name": ""})
    return shown == now


def enact(realm: Realm, request: Request, changes: Sequence[Order], step: Step[HousesBook]) -> Proposal:
    draft = Draft(step.book, realm, request.by, request.id)
    draft.numbered = draft.filed_earlier = True
    return _commit(run(draft, changes), realm, step)


def undo(realm: Realm, request: Request, step: Step[HousesBook]) -> Proposal:
    draft = Draft(step.book, realm, request.by)
    draft.houses, draft.against = dict.fromkeys(request.proposal.houses), dict.fromkeys(request.proposal.against)
    marching = {edit.id for edit in request.proposal.edits if edit.field in ("battle", "character")}
    for edit in request.proposal.edits:
        if edit.table == "units" and edit.field and edit.id not in marching and realm.units[edit.id].lives:
            units.require_at_home(edit.id, realm.units[edit.id])
        value = (
            plain(getattr(draft.realm, edit.table)[edit.id]) | {edit.field: edit.before} if edit.field else edit.before
        )
        draft.put(edit.table, edit.id, None if value is None else msgspec.convert(value, _RECORDS[edit.table]))
    return _commit(draft, realm, step)


def _commit(draft: Draft, realm: Realm, step: Step[HousesBook]) -> Proposal:
    proposal, after = _proposal(draft), draft.realm
    for id in (edit.id for edit in proposal.edits if edit.field == "outcome"):
        after.windows.pop(id, None)
        if any(unit.status == "defeated" for unit in after.in_the_field(id).values()):
            after.windows[id] = step.now + timedelta(days=step.book.data.days_to_capture)
    for field in Realm.__struct_fields__:
        setattr(realm, field, getattr(after, field))
    return proposal


def prepare(realm: Realm, change: Order, step: Step[HousesBook]) -> Order:
    return stand_in.fight(realm, change.battle, step) if isinstance(change, orders.Fight) else change


LEDGER = Ledger[HousesBook, Realm](
    kinds=(*orders.MEMBERS, *orders.STAFF, orders.Import),
    edits=(orders.Grant, orders.Adjust, orders.Breach, orders.Import),
    members=lambda realm: realm.members,
    enemies=Realm.enemies_of,
    prepare=prepare,
    propose=propose,
    recheck=recheck,
    enact=enact,
    undo=undo,
)
