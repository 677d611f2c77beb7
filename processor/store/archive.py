"""A campaign's closed requests, in the database."""

from collections.abc import Collection

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from engine.requests.archive import decision_number, took_effect
from engine.requests.request import Request
from processor.store.tables import ClosedRequest, RequestTopic

_AT_ONCE = 5000  # Well under what a database takes as the parameters of one statement.


class StoredArchive:
    def __init__(self, session: Session, campaign_id: int) -> None:
        self._session = session
        self._campaign_id = campaign_id
        self._read: dict[int, Request] = {}  # By decision. An import is large, and in the history of every House.

    def _key(self, decision: int) -> dict[str, int]:
        return {"campaign_id": self._campaign_id, "decision": decision}

    def put(self, request: Request) -> None:
        key = self._key(decision_number(request))
        if request.reverted_by:
            self._session.get_one(ClosedRequest, key).request = self._read[key["decision"]] = request
            return
        self._session.add(ClosedRequest(**key, id=request.id, request=request))
        if took_effect(request) and (rows := [key | {"topic": topic} for topic in request.topics]):
            self._session.connection().execute(insert(RequestTopic), rows)

    def get(self, id: str) -> Request | None:
        return self._session.scalar(select(ClosedRequest.request).filter_by(campaign_id=self._campaign_id, id=id))

    def about(self, topics: Collection[str], *, after: int = 0, most: int | None = None) -> list[Request]:
        listed, decisions = list(topics), set[int]()
        later = (
            select(RequestTopic.decision).filter_by(campaign_id=self._campaign_id).where(RequestTopic.decision > after)
        )
        for start in range(0, len(listed), _AT_ONCE):
            query = later.where(RequestTopic.topic.in_(listed[start : start + _AT_ONCE])).distinct()
            decisions.update(self._session.scalars(query.order_by(RequestTopic.decision.desc()).limit(most)))
        newest = sorted(decisions, reverse=True)[: most or _AT_ONCE]
        if unread := [decision for decision in newest if decision not in self._read]:
            found = select(ClosedRequest.decision, ClosedRequest.request).filter_by(campaign_id=self._campaign_id)
            self._read.update(self._session.execute(found.where(ClosedRequest.decision.in_(unread))).all())
        return [self._read[decision] for decision in newest]
