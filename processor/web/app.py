"""Which page is where, who may open it, and the server."""

import logging
import socket
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request, send_file
from flask.typing import ResponseReturnValue
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from sqlalchemy import select
from waitress.server import BaseWSGIServer, create_server
from werkzeug.exceptions import HTTPException

from processor.errors import locate
from processor.home import Home
from processor.store.tables import Campaign
from processor.web import desk, door, public, seat
from processor.web.pages import ASSETS
from processor.web.visit import Door, Site, Visit, behind

log = logging.getLogger("ravenpost")
LARGEST_FORM = 3 * 2**20
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; font-src 'self'; "
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
View = Callable[..., ResponseReturnValue | None]


def _public(page: View) -> View:
    def view(visit: Visit, **arguments: Any) -> ResponseReturnValue | None:
        return page(visit.pages(), **arguments)

    return view


ROUTES: tuple[tuple[str, str, Door, View], ...] = (
    ("GET", "", "anyone", _public(public.front)),
    ("GET", "chronicle", "anyone", _public(public.chronicle)),
    ("GET", "turn-<int(max=999999):phase>", "anyone", _public(public.turn)),
    ("GET", "rules", "anyone", _public(public.rules)),
    ("GET", "houses", "anyone", _public(public.houses)),
    ("GET", "house-<key>", "anyone", _public(public.house)),
    ("GET POST", "sign-in", "anyone", door.ask),
    ("GET POST", "enter-<link>", "anyone", door.enter),
    ("POST", "sign-out", "member", door.leave),
    ("GET", "seat", "member", seat.show),
    ("POST", "seat", "member", seat.take),
    ("GET", "desk", "staff", desk.show),
    ("POST", "desk", "staff", desk.decide),
    ("POST", "retry", "staff", desk.retry),
    ("GET", "audit", "staff", desk.audit),
)


def create(home: Home, address: str) -> Flask:
    app, outside = Flask(__name__, static_folder=None), urlsplit(address)
    app.config |= {
        "SITE": Site(home, address, FixedWindowRateLimiter(MemoryStorage())),
        "TRUSTED_HOSTS": [outside.hostname, "127.0.0.1", "localhost"],
        "MAX_CONTENT_LENGTH": LARGEST_FORM,
        "MAX_FORM_MEMORY_SIZE": LARGEST_FORM,
    }
    for methods, page, who, view in ROUTES:
        app.add_url_rule(f"/<name>/{page}", f"{methods} {page}", behind(who, view), methods=methods.split())

    @app.get("/")
    def campaigns() -> str:
        with home.sitting(only_reading=True) as sitting:
            found = sitting.session.execute(select(Campaign.name, Campaign.title).order_by(Campaign.title)).all()
        return home.press.render("web/campaigns.html.j2", root=outside.path, campaigns=found)

    @app.get("/<name>/assets/<file>")
    def asset(name: str, file: str) -> Response:
        return send_file(ASSETS.get(file) or abort(404), max_age=3600)

    @app.errorhandler(Exception)
    def failed(error: Exception) -> ResponseReturnValue:
        if not isinstance(error, HTTPException):
            log.error("a page failed: %s", locate(error))  # Its text might quote an order.
        status = (error.code or 500) if isinstance(error, HTTPException) else 500
        typed = request.form.get("orders", "") if status == 500 else ""
        return home.press.render("web/failed.html.j2", root=outside.path, status=status, typed=typed), status

    @app.after_request
    def guard(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        if response.status_code == 308:  # Flask adds a missing slash with a whole address, which forgets the https.
            response.location = urlsplit(response.location)._replace(scheme="", netloc="").geturl()
        return response

    return app


def server(home: Home, listener: socket.socket) -> tuple[BaseWSGIServer, str]:
    """A server that is ready to run, and its address. Only a proxy on this machine is believed."""
    address = home.settings.web_url or f"http://127.0.0.1:{listener.getsockname()[1]}/"
    ready = create_server(
        create(home, address),
        sockets=[listener],
        url_prefix=urlsplit(address).path.rstrip("/"),
        trusted_proxy="127.0.0.1",
        trusted_proxy_headers={"x-forwarded-for"},
        max_request_body_size=2 * LARGEST_FORM,
    )
    assert isinstance(ready, BaseWSGIServer)
    return ready, address
