"""Warden of the North: a map campaign for the A Song of Ice and Fire miniatures game."""

from pathlib import Path

from engine.protocol import RuleSet
from engine.rulesets.warden import adjusting, bot, checks, orders, prompts, steps, view
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.state import State

WARDEN = RuleSet(
    name="warden",
    title="Warden of the North",
    version=1,
    folder=Path(__file__).parent,
    book=WardenBook,
    state=State,
    seats=lambda book: range(2, 7 if book.marching else 3),
    samples={
        "Step-by-Step": (2, {"mode": "step-by-step"}),
        "Forced March": (2, {"mode": "forced-march", "boons": True}),
        "Forced March for six": (6, {"mode": "forced-march"}),
    },
    usual_phases=20,
    kinds=orders.kinds,
    setup=steps.setup,
    step=steps.step,
    standing=steps.standing,
    view=view.view,
    names=prompts.names,
    prompt=prompts.prompt,
    check=checks.check,
    picture=view.picture,
    bot=bot.bot,
    adjust=adjusting.adjust,
)
