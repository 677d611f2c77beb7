"""A club's pages on a real server, and people who visit them."""

import re
import socket
import threading
from contextlib import contextmanager

import httpx
import lxml.html

from processor.web.app import server
from tests.club import address, text, to


@contextmanager
def serving(club):
    ready, url = server(club.home, listener := socket.create_server(("127.0.0.1", 0)))
    club.url, club.local = url, f"http://127.0.0.1:{listener.getsockname()[1]}/"
    club.workers = ready.task_dispatcher
    thread = threading.Thread(target=ready.run, daemon=True)
    thread.start()
    try:
        yield club
    finally:
        ready.task_dispatcher.shutdown()
        ready.trigger.pull_trigger(lambda: [channel.close() for channel in list(ready._map.values())])
        thread.join()


def links_sent(club, name):
    """A link is queued only after the page has been answered."""
    while club.workers.active_count or club.workers.queue:
        threading.Event().wait(0.005)
    return [link for mail in to(name, club.run()) for link in re.findall(r"http\S+/enter-\w+", text(mail))]


class Visitor:
    """A browser without scripts."""

    def __init__(self, club, campaign="north"):
        self.club = club
        self.client = httpx.Client(base_url=f"{club.local}{campaign}/", verify=False, trust_env=False)

    def _show(self, response):
        self.response, self.status = response, response.status_code
        self.page = lxml.html.fromstring(response.text, base_url=str(response.url))
        self.words = " ".join(self.page.text_content().split())
        return self

    def open(self, page=""):
        return self._show(self.client.get(page, follow_redirects=True))

    def post(self, page, **fields):
        return self._show(self.client.post(page, data=fields, follow_redirects=True))

    def press(self, label, within="", **typed):
        """Sends the form that has this button, as it stands but for what is typed."""
        button = self.page.xpath(f"{within}//button[starts-with(., '{label}')]")[0]
        form, fields = button.xpath("ancestor::form")[0], {}
        for name, value in [*form.form_values(), (button.get("name"), button.get("value", ""))]:
            fields.setdefault(name, []).append(value.removeprefix("\n"))
        fields.pop(None, None)
        return self.post(
            form.action or form.base_url, **fields | {name.replace("_", "-"): value for name, value in typed.items()}
        )

    def box(self, name):
        return self.page.xpath(f"//textarea[@name='{name}' or @id='{name}']")[0].text.removeprefix("\n")

    def ask_for_link(self, name):
        self.open("sign-in").press("Send me a link", who=address(name))
        return links_sent(self.club, name)[-1]

    def sign_in(self, name):
        return self.open(self.ask_for_link(name)).press("Sign in as")

    def send(self, orders):
        return self.open("seat").press("Check", orders=orders).press("Send")
