"""A draft in words. They come from its records before and after, so they cannot disagree with what it does."""

from collections.abc import Iterator

from engine.requests.request import Line
from engine.rulesets.houses import strength
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.draft import UNNUMBERED, Draft, label
from engine.rulesets.houses.realm import Battle, Character, House, Unit
from orders.wording import listing

Figures = dict[str, str]


def lines(draft: Draft) -> tuple[Line, ...]:
    return tuple(line for table, id in draft.touched if (line := _line(draft, table, id)))


def _line(draft: Draft, table: str, id: str) -> Line | None:
    old, new = getattr(draft.before, table).get(id), getattr(draft.realm, table).get(id)
    record = new or old
    if old == new:
        return None
    if table == "members":
        moves = [f"leaves House {old}"] * bool(old) + [f"joins House {new}"] * bool(new)
        return Line(record, id, listing(moves))
    before, after = _figures(draft.book, old), _figures(draft.book, new)
    parts = list(_compared(before, after)) if old and new else [_introduced(record, after) if new else "removed"]
    parts += [f"flagged: {flag}" for flag in draft.flags.get((table, id), ())]
    return Line(id, _subject(id, old or new), "; ".join(parts), _secret_of(draft, old, new)) if parts else None


def _subject(id: str, record: object) -> str:
    match record:
        case Unit():
            return label(id, record)
        case House():
            return f"House {id}"
        case Battle():
            return "A battle" if id.startswith(UNNUMBERED) else f"Battle {id}"
    return id


def _secret_of(draft: Draft, old: object, new: object) -> str | None:
    """With private rosters, a unit and its character are still seen by all while they are in the field."""
    record = new or old
    if not draft.book.private or not isinstance(record, Unit | Character):
        return None
    units = [each for each in (old, new) if isinstance(each, Unit)]
    return None if any(unit.battle for unit in units) else record.house


def _compared(before: Figures, after: Figures) -> Iterator[str]:
    for name, value in after.items():
        if before[name] != value:
            yield f"{name} {before[name] or 'none'} → {value or 'none'}".removeprefix("status ")


def _introduced(record: object, figures: Figures) -> str:
    if isinstance(record, Battle):
        return f"House {record.attacker} attacks House {record.defender}"
    usual = ("", "+0", "standard", "active")
    shown = [
        f"{name} {value}" for name, value in figures.items() if value not in usual and name not in ("name", "type")
    ]
    what = f"new {record.type} unit" if isinstance(record, Unit) else "founded" if isinstance(record, House) else "new"
    return ", ".join([what, *shown])


def _figures(book: HousesBook, record: object) -> Figures:
    match record:
        case Unit():
            return _of_unit(book, record)
        case House():
            return {
                "region": record.region or "",
                "rank": record.rank or "",
                "Wealth": str(record.wealth),
                "Trophies": str(record.trophies),
                "fortifications": record.fortification or "",
                "advancements": ", ".join(record.advancements),
            }
        case Character():
            return {
                "character of": record.player,
                "Advantages": ", ".join(record.advantages),
                "Attack bonus": f"{strength.attack(book, record):+}",
                "fate": f"to be chosen after {record.fell_in}" if record.fell_in else record.fate or "",
            }
        case Battle(outcome=outcome):
            result = "undecided" if not outcome else f"House {outcome.victor} won" if outcome.victor else "a draw"
            return {"fortifications": "breached" if record.breached else "standing", "outcome": result}
    return {}


def _of_unit(book: HousesBook, unit: Unit) -> Figures:
    battle = "the new battle" if (unit.battle or "").startswith(UNNUMBERED) else unit.battle
    return {
        "name": unit.name,
        "type": unit.type,
        **{name.capitalize(): f"{level:+}" for name, level in unit.levels.items()},
        "armor": "standard" if unit.armor is None else "improved",
        "character": unit.character or "",
        "Health": str(strength.health(book, unit)),
        "rider": unit.rider or "",
        "equipment": unit.equipment,
        "status": f"in {battle}" if unit.lives and battle else unit.status,
    }
