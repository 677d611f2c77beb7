"""Closed requests. They are kept out of the state, so that a long past costs nothing until it is asked about."""

from collections.abc import Collection
from typing import Protocol

from engine.requests.request import Request


class Archive(Protocol):
    def put(self, request: Request) -> None:
        """A request comes here when it closes, and once more if it is reverted."""

    def get(self, id: str) -> Request | None: ...

    def about(self, topics: Collection[str], *, after: int = 0, most: int | None = None) -> list[Request]:
        """Those that took effect, by a decision later than `after`, and have any of these topics. The newest first."""


def took_effect(request: Request) -> bool:
    return request.status in ("approved", "reverted")


def decision_number(request: Request) -> int:
    return request.decision.number if request.decision else 0


class MemoryArchive:
    def __init__(self) -> None:
        self.requests: dict[str, Request] = {}
        self._ids_by_topic: dict[str, set[str]] = {}  # Of those that took effect.

    def put(self, request: Request) -> None:
        self.requests[request.id] = request
        for topic in request.topics if took_effect(request) else ():
            self._ids_by_topic.setdefault(topic, set()).add(request.id)

    def get(self, id: str) -> Request | None:
        return self.requests.get(id)

    def about(self, topics: Collection[str], *, after: int = 0, most: int | None = None) -> list[Request]:
        ids = {id for topic in topics for id in self._ids_by_topic.get(topic, ())}
        found = sorted((self.requests[id] for id in ids), key=decision_number, reverse=True)
        return [each for each in found[:most] if decision_number(each) > after]
