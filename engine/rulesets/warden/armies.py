"""Army pools: banners, the rewards of battle, the progression tables, and army lists."""

from collections.abc import Sequence

from engine.events import only
from engine.protocol import Step
from engine.rulesets.warden import events
from engine.rulesets.warden.book import Row, Table, WardenBook
from engine.rulesets.warden.orders import Choose, Commander, Faction, List, Recruit, Starter
from engine.rulesets.warden.state import House, Reward, State
from orders.names import letters
from orders.order import Order


def starter(book: WardenBook, house: House) -> tuple[str, ...]:
    return house.starter or book.faction(house.faction).starter


def pool(book: WardenBook, house: House) -> list[str]:
    return [*filter(None, [house.commander]), *starter(book, house), *house.recruits]


def reward_to_roll(rewards: Sequence[Reward], table: str) -> Reward | None:
    """A reward good only for this table is spent before one that is good for any."""
    rollable = [reward for reward in rewards if not reward.choice and reward.table in (table, None)]
    return min(rollable, key=lambda reward: reward.table is None, default=None)


def reward_to_choose(book: WardenBook, house: House) -> Reward | None:
    """A free choice; or any reward that the faction has no table for."""
    tables = book.faction(house.faction).tables
    free = (r for r in house.rewards if r.choice or not tables or (r.table and r.table not in tables))
    return next(free, None)


def obey(state: State, seat: str, order: Order, step: Step[WardenBook]) -> None:
    house = state.houses[seat]
    match order:
        case Faction(name=name):
            house.faction = name
            step.tell(events.BannerRaised(seat, faction=name))
        case Commander(name=name):
            house.commander = name
            step.tell(events.BannerRaised(seat, commander=name))
        case Starter(units=units):
            house.starter = units
            step.tell(events.BannerRaised(seat, starter=units))
        case Recruit(table=table) if reward := reward_to_roll(house.rewards, table):
            _spend(house, reward)
            roll_on_table(house, seat, table, reward.source, step)
        case Choose(name=name) if reward := reward_to_choose(step.book, house):
            _spend(house, reward)
            house.recruits += (name,)
            step.tell(events.Chosen(seat, name, reward.choice))
        case List(units=units) if state.battle:
            state.lists[seat] = units
            if len(state.lists) == len(state.battle.sides):
                lists = {side: state.lists[side] for side in state.battle.sides}
                step.tell(events.ListsRevealed(state.battle.id, lists), alert=only(*state.battle.sides))


def _spend(house: House, reward: Reward) -> None:
    at = house.rewards.index(reward)
    house.rewards = house.rewards[:at] + house.rewards[at + 1 :]


def roll_on_table(house: House, seat: str, name: str, source: str, step: Step[WardenBook]) -> None:
    """A character already held is rolled again. When the table has nothing else left, the player chooses."""
    table: Table = step.book.faction(house.faction).tables[name]
    held = {letters(unit) for unit in pool(step.book, house)}
    left = [row for row in table.rows if not (row.character and any(letters(unit) in held for unit in row.adds))]
    totals: list[int] = []
    row = None if left else Row(choice=f"any {name}")
    while row is None:
        totals.append(sum(step.dice.roll(6, f"{source}, {seat} recruits") for _ in range(table.dice)))
        rolled = table.rows[totals[-1] - table.dice]
        row = rolled if rolled in left else None
    house.recruits += row.adds
    if row.choice:
        house.rewards += (Reward(source, choice=row.choice),)
    step.tell(events.Recruited(seat, name, tuple(totals), row.adds, row.choice))
