"""Checking an order about a request, on receipt."""

import re

from engine.protocol import Problem
from engine.requests import orders
from engine.requests.archive import decision_number
from engine.requests.office import Office
from engine.requests.orders import PLACEHOLDERS, YOUR_REASON, Approve, Deny, QueueOrder, Reply, Revert, Withdraw
from engine.requests.request import Request
from orders.names import letters
from orders.wording import listing

MOST_REMARKS = 30
MOST_NAMED = 5
_SECOND_DECISION = re.compile(
    r"^(?:and |& ?)?r\d+\b(?!['’]| (?:is|was|has|did|does))|\b(?:approve|deny|revert|ask) r?\d", re.I
)
_MUSING = re.compile(r"^(?:if|unless|or|would|maybe|perhaps)\b|^\?|\byour call\b|\bwhat do you think\b", re.I)
_CONDITION = re.compile(rf"{_MUSING.pattern}|^(?:not|only|once|when|after|but|except|later|tomorrow)\b", re.I)


def own_words(text: str | None) -> str:
    """Without a link's placeholder. One left alone on its line is unedited, and what follows it may be a signature."""
    for placeholder in PLACEHOLDERS:
        first, _, rest = (text or "").partition("\n")
        if letters(first) == letters(placeholder):
            return ""
        text = f"{first.replace(placeholder, '')}\n{rest}".strip()
    return text if text and letters(text) else ""


def check(office: Office, order: QueueOrder) -> Problem | None:
    if isinstance(order, orders.Audit):
        return None if order.topic or office.house_of(office.name) else Problem("Say what you want the history of.")
    if order.request is None:
        return None
    request = office.find(order.request)
    if request is None:
        return _unseen(office, order.request)
    if isinstance(order, orders.Queue):
        return None
    if order.staff and office.name not in office.handlers(request):
        return Problem(
            f"You have an interest in {request.id}, so {listing(office.impartial(request), 'or')} must decide it."
        )
    if isinstance(order, Revert):
        return _check_revert(office, request) or _check_decision(office, request, order)
    if request.decision:
        return Problem(f"{request.id} {_fate(request)} already, and that stands.")
    if isinstance(order, Approve | Deny):
        return _check_decision(office, request, order)
    if isinstance(order, Withdraw) and request.by != office.name:
        return Problem(f"Only {request.by}, who filed {request.id}, can withdraw it.")
    if isinstance(order, Reply) and not office.is_party(office.name, request):
        return Problem(f"{request.id} is not yours. Staff write to its filer with ASK, and to each other with NOTE.")
    if isinstance(order, Reply | orders.Ask | orders.Note):
        return _check_remark(request, order.text)
    return None


def _unseen(office: Office, id: str) -> Problem:
    if not 1 <= int(id[1:]) <= office.queue.filed:
        return Problem(f"There is no request {id}.", orders.Queue())
    return Problem(f"{id} is not yours to {'decide or ' * office.viewer.staff}see.", orders.Queue())


def _fate(request: Request) -> str:
    assert request.decision
    if request.status == "reverted":
        return f"was reverted by {request.reverted_by}"
    return "went stale" if request.status == "stale" else f"was {request.status} by {request.decision.by}"


def _check_decision(office: Office, request: Request, order: Approve | Deny | Revert) -> Problem | None:
    has_interest = office.has_interest(office.name, request)
    if has_interest and not order.override:
        fix = (
            Approve(order.requests, True, YOUR_REASON)
            if isinstance(order, Approve)
            else type(order)(request.id, True, YOUR_REASON)
        )
        reason = f"You have an interest in {request.id}, and no other staff can decide it."
        return Problem(f"{reason} To do so all the same, say override and why; it will be published.", fix)
    words = own_words(order.note if isinstance(order, Approve) else order.reason)
    if _SECOND_DECISION.search(words):
        return Problem("This line names more than one decision. Put each on a line of its own.")
    if (_CONDITION if isinstance(order, Approve) else _MUSING).search(words):
        return Problem("This reads as talk or as a condition, so nothing is decided. If you mean it, word it plainly.")
    if not words and (has_interest or not isinstance(order, Approve)):
        return Problem(f"This needs a reason. Write it on the same line, in place of “{YOUR_REASON}”.")
    return None


def _check_remark(request: Request, text: str) -> Problem | None:
    if not own_words(text):
        return Problem("Write your own words on the same line, in place of those in brackets.")
    if len(request.remarks) >= MOST_REMARKS:
        return Problem(f"A request may have at most {MOST_REMARKS} questions, replies and notes.")
    return None


def _check_revert(office: Office, request: Request) -> Problem | None:
    if request.status != "approved":
        return Problem(
            f"{request.id} {_fate(request) if request.decision else 'still waits'}, so there is nothing to revert."
        )
    if request.reverts:
        return Problem(f"{request.id} is itself a revert. To bring {request.reverts} back, have it filed again.")
    later = office.archive.about({edit.key for edit in request.proposal.edits}, after=decision_number(request))
    # A reverted request and its revert cancel out.
    if standing := [each.id for each in later if each.status == "approved" and not each.reverts]:
        named = listing([*standing[:MOST_NAMED], *["others"] * (len(standing) > MOST_NAMED)])
        return Problem(
            f"{named} came later and depend{'s' * (len(standing) == 1)} on {request.id}. Revert the latest first."
        )
    return None
