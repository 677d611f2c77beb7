"""The Iron Throne: a war for Westeros with command cards and dice, to be won before Winter."""

from pathlib import Path

from engine.protocol import RuleSet
from engine.rulesets.throne import adjusting, bot, checks, forecast, odds, orders, picture, prompts, steps, view
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.state import State

THRONE = RuleSet(
    name="throne",
    title="The Iron Throne",
    version=1,
    folder=Path(__file__).parent,
    book=ThroneBook,
    state=State,
    seats=lambda book: range(4, min(12, len(book.capitals)) + 1),
    samples={
        "A mail a round": (4, {}),
        "A mail a card": (4, {"pace": "card", "open_castles": True, "events": True}),
    },
    usual_phases=15,
    kinds=orders.kinds,
    setup=steps.setup,
    step=steps.step,
    standing=steps.standing,
    view=view.view,
    names=prompts.names,
    prompt=prompts.prompt,
    check=checks.check,
    forecast=forecast.forecast,
    answer=odds.answer,
    picture=picture.picture,
    bot=bot.bot,
    adjust=adjusting.adjust,
    odds=odds.as_typed,
)
