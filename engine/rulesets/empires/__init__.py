"""Empires Rampant: a club's map campaign for Dragon Rampant."""

from pathlib import Path

from engine.protocol import RuleSet
from engine.rulesets.empires import adjusting, bot, checks, opening, orders, prompts, steps, view
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.state import State

EMPIRES = RuleSet(
    name="empires",
    title="Empires Rampant",
    version=1,
    folder=Path(__file__).parent,
    book=EmpiresBook,
    state=State,
    seats=lambda book: range(2, 16),
    samples={"A small club": (4, {})},
    usual_phases=19,
    kinds=lambda book: orders.KINDS,
    setup=opening.found_cities,
    step=steps.step,
    standing=steps.standing,
    view=view.view,
    names=prompts.names,
    prompt=prompts.prompt,
    check=checks.check,
    forecast=prompts.forecast,
    picture=view.picture,
    bot=bot.bot,
    adjust=adjusting.adjust,
)
