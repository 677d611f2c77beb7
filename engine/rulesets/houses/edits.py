"""What staff may set by hand: grants and adjustments."""

from engine.adjusting import Shift
from engine.impossible import Impossible
from engine.rulesets.houses import orders, strength, units
from engine.rulesets.houses.book import DRAGON, SKILLS
from engine.rulesets.houses.draft import Draft, label
from engine.rulesets.houses.fields import is_id
from engine.rulesets.houses.realm import Skill

HIGHEST_FIGURE = 999


def grant(draft: Draft, order: orders.Grant) -> None:
    house, _ = draft.house(order.house)
    figures = dict(order.figures or ())
    if order.type == DRAGON and not (figures and order.rider):
        raise Impossible(f"A dragon needs its figures and its rider, as in {orders.Grant.examples[-1]}.")
    if order.type != DRAGON and order.rider:
        raise Impossible("Only a dragon has a rider. A character joins any other unit with ATTACH.")
    draft.houses[house] = None
    id = units.raise_unit(draft, house, order.type, units.checked_name(order.name))
    if order.type == DRAGON:
        draft.amend("units", id, rider=order.rider, **{skill: Skill() for skill in SKILLS})
    for figure in sorted(figures, key=lambda figure: figure == "health"):  # Health last, since skills move it.
        _set_on_unit(draft, id, Shift(figure, figures[figure], absolute=True))


def adjust(draft: Draft, order: orders.Adjust) -> None:
    if is_id(order.subject):
        if not (unit := draft.realm.units.get(order.subject)) or not unit.lives:
            raise Impossible(f"There is no living unit {order.subject}.")
        draft.houses[unit.house] = None
        if unit.battle:
            draft.against[draft.battle(unit.battle).rival(unit.house)] = None
        _set_on_unit(draft, order.subject, order.shift)
        return
    (name, house), figure = draft.house(order.subject), order.shift.figure
    if figure not in ("wealth", "trophies"):
        raise Impossible(f"A House has wealth and trophies. For {figure}, give a unit's id.")
    before = getattr(house, figure)
    if (after := order.shift.applied_to(before)) < min(0, before):
        raise Impossible(f"House {name} has {figure} {before}, which cannot fall below 0.")
    draft.houses[name] = None
    draft.amend("houses", name, **{figure: after})


def _set_on_unit(draft: Draft, id: str, shift: Shift) -> None:
    unit, figure = draft.realm.units[id], shift.figure
    if figure == "health":
        before, least, most = strength.health(draft.book, unit), 1, HIGHEST_FIGURE
    elif figure in SKILLS:
        before, least = getattr(unit, figure).level, 0
        most = HIGHEST_FIGURE if unit.is_dragon else draft.book.data.highest_skill
    else:
        raise Impossible(f"A unit has health and skills. For {figure}, name its House.")
    if not least <= (after := shift.applied_to(before)) <= most:
        raise Impossible(f"{label(id, unit)} would have {figure} {after}, which must be from {least} to {most}.")
    if figure == "health":
        draft.amend("units", id, extra_health=unit.extra_health + after - before)
    elif after != before:
        draft.amend("units", id, **{figure: getattr(unit, figure).set_to(after, "staff", draft.request)})
