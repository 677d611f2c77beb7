"""Prints docs/orders.md from the orders' declarations."""

from engine.adjusting import Adjust
from engine.playout import bot_book
from engine.requests import orders as requests
from engine.rulesets import RULE_SETS
from orders import players, staff
from orders.order import Timing, summary, usage


def _table(title, kinds):
    def row(kind):
        marks = "**Staff.** " * (kind.staff and title != "Staff") + "**Sealed.** " * (kind.timing is Timing.SEALED)
        return f"| `{usage(kind)}` | {marks}{summary(kind)} | `{kind.examples[-1]}` |\n"

    return f"\n## {title}\n\n| Order | Does | Example |\n|---|---|---|\n" + "".join(map(row, kinds))


def page():
    text = "# Orders\n\nA sealed order stays secret on file until the phase closes. The rest take effect at once.\n"
    text += "`HELP` lists those that your campaign uses.\n"
    text += _table("Everyone", players.KINDS) + _table("Staff", (*staff.KINDS, Adjust))
    text += _table("Requests", requests.KINDS)
    for rules in RULE_SETS.values():
        books = [bot_book(rules, seats, dict(options)) for seats, options in rules.samples.values()]
        text += _table(rules.title, dict.fromkeys(kind for book in books for kind in rules.kinds(book)))
    return text


if __name__ == "__main__":
    print(page(), end="")
