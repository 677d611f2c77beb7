"""House Strength: a standing ledger of Houses and their units, changed only by Story Requests."""

from pathlib import Path

from engine.protocol import Roster, RuleSet
from engine.rulesets.houses import bot, checks, ledger, naming, orders, prompts, sheets, spreadsheet, steps, view
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.realm import Realm

HOUSES = RuleSet(
    name="houses",
    title="House Strength",
    version=1,
    folder=Path(__file__).parent,
    book=HousesBook,
    state=Realm,
    seats=lambda book: range(2001),
    samples={"Open rosters": (5, {}), "Private rosters": (3, {"rosters": "private"})},
    usual_phases=5,
    rhythm="7 days",
    endless=True,
    kinds=lambda book: orders.KINDS,
    setup=lambda step: Realm(),
    step=steps.step,
    standing=steps.standing,
    view=view.view,
    names=naming.names,
    prompt=prompts.prompt,
    check=checks.check,
    answer=sheets.answer,
    survey=sheets.Survey,
    bot=bot.bot,
    ledger=ledger.LEDGER,
    roster=Roster(
        names=lambda view: view.realm.houses,
        rows=spreadsheet.rows,
        is_header=spreadsheet.is_header,
        read=spreadsheet.read,
    ),
)
