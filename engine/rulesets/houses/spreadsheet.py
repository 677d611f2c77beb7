"""The realm as a spreadsheet, a row to a unit; and reading one back as people keep it."""

import re
from collections.abc import Sequence

from engine.impossible import Impossible
from engine.protocol import Table
from engine.rulesets.houses import founding, importing, orders, strength
from engine.rulesets.houses.book import SKILLS, HousesBook
from engine.rulesets.houses.draft import Draft
from engine.rulesets.houses.fields import LONGEST_DESCRIPTION, is_id
from engine.rulesets.houses.view import View
from orders.misread import Misread
from orders.names import LONGEST_NAME, Names, letters
from orders.wording import excerpt

OF_THE_HOUSE = ("region", "rank", "wealth", "trophies")
COLUMNS = ("house", *OF_THE_HOUSE, "unit", "type", *SKILLS, "armor", "health", "equipment", "status")
_HEADINGS = Names(
    COLUMNS,
    {"house name": "house", "houses": "house", "kingdom": "region", "origin": "region", "house rank": "rank"}
    | {"house wealth": "wealth", "wealth level": "wealth", "trophy": "trophies", "unit name": "unit", "units": "unit"}
    | {
        "name": "unit",
        "unit type": "type",
        "kind": "type",
        "hp": "health",
        "gear": "equipment",
        "state": "status",
        "riding": "equestrian",
    },
)
_ARMOR = Names(
    ("standard", "improved"),
    dict.fromkeys(("basic", "starting", "normal", "none", "no", "n", "0", "false", "standard armor"), "standard")
    | dict.fromkeys(("yes", "y", "x", "2", "true", "upgraded", "improved armor", "improved +2"), "improved"),
)
_STATUS = Names(
    ("active", "defeated", "destroyed", "captured"),
    dict.fromkeys(("alive", "ready", "ok", "at war"), "active")
    | dict.fromkeys(("dead", "lost", "disbanded"), "destroyed"),
)
_NUMBER = re.compile(r"\(?([-+−–]?) ?(\d{1,6})(?:[.,]0{1,2})?\)?")
_BLANK = ("", "-", "–", "—")
MOST_FAULTS = 200


def rows(book: HousesBook, view: View) -> list[list[str | int]]:
    realm = view.realm
    by_house: dict[str, list[list[str | int]]] = {name: [] for name in realm.houses}
    for unit in realm.units.values():
        armor = "standard" if unit.armor is None else "improved"
        figures: list[str | int] = [
            *unit.levels.values(),
            armor,
            strength.health(book, unit),
            unit.equipment,
            realm.status(unit),
        ]
        by_house[unit.house].append([unit.name, unit.type, *figures])
    table: list[list[str | int]] = [list(COLUMNS)]
    for name, house in realm.houses.items():
        head: list[str | int] = [name, house.region or "", house.rank or "", house.wealth, house.trophies]
        table += [[*head, *unit] for unit in by_house[name] or [[""] * (len(COLUMNS) - len(head))]]
    return table


def _column(heading: str) -> str | None:
    heading = re.sub(r"(?i)\(.*\)|\b(?:skill|improved|bonus|score)\b", "", heading)
    if exact := _HEADINGS.exact(heading):
        return exact
    key = letters(heading)
    close = _HEADINGS.slips(heading) if len(key) > 6 else []
    close += [skill for skill in SKILLS if len(key) > 2 and skill.startswith(key)]
    return close[0] if len(set(close)) == 1 else None


def is_header(cells: Sequence[str]) -> bool:
    columns = set(map(_column, cells)) - {None}
    return len(columns) > 1 and not columns.isdisjoint(("house", "type"))


def read(book: HousesBook, view: View, tables: Sequence[Table], remarks: list[str]) -> orders.Import | None:
    faults: list[str] = []
    found = [row for table in tables for row in _rows(book, table, faults)]
    described = {row.house_name for row in found if row.house or row.unit}
    remarks += [
        f"{row.where} has only “{row.house_name}”, and is taken for a heading."
        for row in found
        if row.house_name not in described
    ]
    if ignored := dict.fromkeys(
        name.strip() for table in tables for name in table.header if name.strip() and not _column(name)
    ):
        remarks.append(f"These columns were not read: {excerpt(', '.join(ignored), 400)}.")
    order = orders.Import(tuple(row for row in found if row.house_name in described))
    draft = Draft(book, view.realm, view.viewer.name or "", "this import")
    try:
        importing.apply(draft, order)
    except Impossible as impossible:
        faults += str(impossible).splitlines()
    if faults:
        raise Impossible("\n".join(faults[:MOST_FAULTS] + ["and more"] * (len(faults) > MOST_FAULTS)))
    if not order.rows:
        raise Impossible("There is no row below the header.")
    return order if draft.edits() else None


def _rows(book: HousesBook, table: Table, faults: list[str]) -> list[orders.Row]:
    columns = [_column(heading) for heading in table.header]
    if twice := [column for column in COLUMNS if columns.count(column) > 1]:
        raise Impossible(f"The header has two columns for {twice[0]}.")
    found, house = [], "" if "house" in columns else table.title
    for where, cells in table.rows.items():
        given = dict.fromkeys(filter(None, columns), "")
        given |= {column: " ".join(cell.split()) for column, cell in zip(columns, cells, strict=False) if column}
        if all(text in _BLANK for text in given.values()) or letters(given.get("house", "")) in ("total", "totals"):
            continue
        if any(cell.strip() for cell in cells[len(columns) :]):
            faults.append(
                f"{where}: it has more cells than the header. Put quotes round text that has a separator in it."
            )
            continue
        typed = given.pop("house", "")
        house = house if typed in (*_BLANK, '"') else typed
        values, problems = _values(book, given)
        try:
            found += [] if problems else [_row(where, house, values)]
        except Impossible as impossible:
            problems.append(str(impossible))
        faults += [f"{where}: {problem}" for problem in problems]
    return found


def _values(book: HousesBook, given: dict[str, str]) -> tuple[dict[str, str | int], list[str]]:
    values: dict[str, str | int] = {}
    problems = []
    for column, text in given.items():
        try:
            if text not in _BLANK:
                values[column] = _value(book, column, text)
        except Misread as misread:
            problems.append(misread.reason)
    if any(skill in values for skill in SKILLS):  # Beside a skill that is filled in, an empty one is +0.
        values = {skill: 0 for skill in SKILLS if skill in given} | values
    return values, problems


def _value(book: HousesBook, column: str, text: str) -> str | int:
    if column in ("unit", "equipment"):
        if len(text) > (longest := LONGEST_DESCRIPTION if column == "equipment" else LONGEST_NAME + 15):
            raise Misread(f"The {column} has more than {longest} characters.")
        return text
    choices = {"armor": _ARMOR, "status": _STATUS, "type": book.names["unit type"]}
    if names := choices.get(column) or book.names.get(column):
        slips = [name] if (name := names.exact(text)) else names.slips(text)
        if len(slips) != 1:
            raise names.unknown(text, column)
        return slips[0]
    if not (number := _NUMBER.fullmatch(text)):
        raise Misread(f"{column.capitalize()} is “{excerpt(text, 40)}”, which is not a whole number.")
    return int(number[2]) * (1 if number[1] in ("", "+") else -1)


def _row(where: str, house: str, values: dict[str, str | int]) -> orders.Row:
    if not house or len(house) > LONGEST_NAME:
        raise Impossible(f"It needs a House, of at most {LONGEST_NAME} characters, in this row or one above.")
    if is_id(str(values.get("unit", ""))):
        raise Impossible(f"The name “{values['unit']}” would be taken for a unit's id.")
    of_the_house = {column: values.pop(column) for column in OF_THE_HOUSE if column in values}
    return orders.Row(where, founding.house_name(house), of_the_house, values)
