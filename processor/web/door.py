"""The pages for signing in and out."""

from flask import make_response, redirect, request
from flask.typing import ResponseReturnValue
from limits import RateLimitItemPerHour

from processor.web import passes
from processor.web.visit import Visit

TRIES = RateLimitItemPerHour(20)  # From one network address.


def ask(visit: Visit) -> ResponseReturnValue:
    visit.has_form, typed = True, request.form.get("who", "")[:254]
    if request.method != "POST" or not typed.strip():
        return visit.pages().render("sign_in", typed=typed, state="asking")
    if not visit.site.limiter.hit(TRIES, request.remote_addr or ""):
        return visit.pages().render("sign_in", typed=typed, state="too many"), 429
    home, name, address = visit.site.home, visit.match.campaign.name, visit.address

    def send() -> None:
        with home.match(name) as match:
            passes.send_link(match, typed, address)

    response = make_response(visit.pages().render("sign_in", typed=typed, state="sent"))
    response.call_on_close(send)  # Afterwards, so that not even the time taken shows who is registered.
    return response


def enter(visit: Visit, link: str) -> ResponseReturnValue:
    """A mail scanner only fetches a link, so it is the button that spends it."""
    visit.has_form = True
    if request.method == "POST" and (session := passes.spend(visit.match, link)):
        passes.give_up(visit.match, visit.token)
        visit.token, person = session, passes.holder(visit.match, session)
        return redirect("./seat" if person and person.plays else "./desk", 303)
    if invited := passes.invited_by(visit.match, link):
        return visit.pages().render("enter", invited=invited.name)
    return visit.pages().render("sign_in", typed="", state="spent"), 410


def leave(visit: Visit) -> ResponseReturnValue:
    passes.give_up(visit.match, visit.token)
    visit.token = passes.new_token()
    return redirect("./", 303)
