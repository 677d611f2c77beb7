"""What a bot does about the requests that it can see."""

from collections.abc import Sequence
from random import Random

from engine.requests.events import Docket
from engine.requests.orders import Approve, Ask, Deny, Reply
from orders.order import Order


def bot(waiting: Sequence[Docket], name: str | None, rng: Random) -> list[Order]:
    orders: list[Order] = []
    for docket in waiting:
        request, luck = docket.request, rng.random()
        if request.status == "needs-info":
            orders += [Reply(request.id, "It is paid for out of the harvest tithe.")] * (request.by == name)
        elif docket.handles and request.proposal.significant and not request.remarks and luck < 0.15:
            orders.append(Ask(request.id, "How does the House pay for this?"))
        elif docket.handles and request.proposal.significant and luck < 0.25:
            orders.append(Deny(request.id, False, "The House has spent enough this season."))
        elif docket.handles:
            orders.append(Approve((request.id,)))
    return orders
