"""The 1069 campaign for SAGA: Viking raiders against a Norman lord, with armies of hidden size."""

from pathlib import Path

from engine.protocol import RuleSet
from engine.rulesets.saga import adjusting, bot, checks, orders, prompts, steps, view
from engine.rulesets.saga.book import SagaBook
from engine.rulesets.saga.state import State

SAGA = RuleSet(
    name="saga",
    title="The 1069 campaign for SAGA",
    version=1,
    folder=Path(__file__).parent,
    book=SagaBook,
    state=State,
    seats=lambda book: range(2, 3),
    samples={"The raid": (2, {})},
    usual_phases=28,
    kinds=lambda book: orders.KINDS,
    setup=steps.setup,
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
