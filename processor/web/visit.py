"""One request to one campaign: who is asking, and whether they may."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal
from urllib.parse import urlsplit

from flask import Response, abort, current_app, make_response, redirect, request
from flask.typing import ResponseReturnValue
from limits.strategies import RateLimiter

from processor.home import Home
from processor.store.tables import Person
from processor.turns.match import Match
from processor.web import passes
from processor.web.pages import Pages

Door = Literal["anyone", "member", "staff"]
COOKIE = "ravenpost"


@dataclass(frozen=True)
class Site:
    home: Home
    address: str  # Where people reach it, ending in a slash. A request's own Host is never put in a link.
    limiter: RateLimiter


@dataclass
class Visit:
    site: Site
    match: Match
    token: str  # The cookie. Before sign-in it stands for nobody, and serves only to tie a form to a browser.
    person: Person | None
    has_form: bool = False  # Someone who only reads is given no cookie.

    @property
    def address(self) -> str:
        return f"{self.site.address}{self.match.campaign.name}/"

    @property
    def member(self) -> Person:
        assert self.person, "the door was for members"
        return self.person

    def pages(self, reader: Person | None = None) -> Pages:
        return Pages(self.match, reader, self.person, passes.digest(self.token, "form"))

    def refuse(self, status: int, why: str) -> ResponseReturnValue:
        typed = (text for name, text in request.form.items() if name.startswith(("orders", "note")) and text.strip())
        return self.pages().render("refused", why=why, typed="\n\n".join(typed)), status


def _turned_away(visit: Visit, door: Door) -> ResponseReturnValue | None:
    posted = request.method == "POST"
    if door != "anyone" and not visit.person:
        return visit.refuse(403, "signed out") if posted else redirect("./sign-in")
    if door == "staff" and not visit.member.staff:
        return visit.refuse(403, "not staff")
    if posted and not secrets.compare_digest(request.form.get("csrf", "").encode(), visit.pages().csrf.encode()):
        return visit.refuse(403, "stale form")
    return None


def behind(door: Door, view: Callable[..., ResponseReturnValue | None]) -> Callable[..., Response]:
    """Runs a view in one transaction, which may write only for a POST. A view that gives None has no such page."""

    @wraps(view)
    def guarded(name: str, **arguments: Any) -> Response:
        site: Site = current_app.config["SITE"]
        cookie = request.cookies.get(COOKIE, "")
        with site.home.sitting(only_reading=request.method != "POST") as sitting:
            match = Match(sitting, sitting.campaign_named(name) or abort(404))
            if name != match.campaign.name:
                return make_response(redirect(f"../{match.campaign.name}/"))
            visit = Visit(site, match, cookie or passes.new_token(), passes.holder(match, cookie))
            answer = _turned_away(visit, door) or view(visit, **arguments) or visit.refuse(404, "no page")
            response, address = make_response(answer), urlsplit(visit.address)
        if visit.token != cookie and (visit.has_form or request.method == "POST"):
            response.set_cookie(
                COOKIE,
                visit.token,
                max_age=passes.SESSION_LASTS,
                path=address.path,
                secure=address.scheme == "https",
                httponly=True,
                samesite="Lax",
            )
        return response

    return guarded
