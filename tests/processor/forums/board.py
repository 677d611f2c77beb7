"""A forum on loopback: its users, threads and rooms, the HTTP server, and the faults that a test can order."""

import email
import json
import re
import threading
from dataclasses import dataclass, field
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, unquote, urlsplit

TOKEN, THREAD, BOT = "secret-token", 7, 1


@dataclass
class Entry:
    id: int
    number: int
    author: int
    text: str
    at: datetime
    edited: datetime | None = None
    picture: bytes | None = None


@dataclass
class Place:
    members: set | None = None  # None for a thread.
    entries: list = field(default_factory=list)
    closed: bool = False


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: dict


def route(method, pattern):
    def mark(function):
        function.route = method, pattern
        return function

    return mark


def _body(headers, raw):
    kind = headers.get("Content-Type", "")
    if not kind.startswith("multipart/"):
        return json.loads(raw or "{}")
    parts = email.message_from_bytes(f"Content-Type: {kind}\n\n".encode() + raw).get_payload()
    return {part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True) for part in parts}


class Board:
    """A subclass gives the routes, each of which returns a status and a body."""

    def __init__(self, clock):
        self.clock, self.ids = clock, count(100)
        self.users = {BOT: "ravenpost", 2: "ana", 3: "bo", 4: "gwen", 5: "cy"}
        self.places = {THREAD: Place()}
        self.uploads, self.log, self.faults, self.queued = [], [], [], []
        self.token, self.queues_posts, self.blocked = TOKEN, False, set()
        self.routes = [getattr(self, name) for name in dir(self) if hasattr(getattr(type(self), name, None), "route")]
        board = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

            def answer(self):
                url, raw = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = Request(
                    self.command, unquote(url.path), dict(parse_qsl(url.query)), self.headers, _body(self.headers, raw)
                )
                if (answer := board.handle(request)) is None:
                    self.close_connection = True
                    return
                status, body, *headers = answer
                content = (body if isinstance(body, str) else json.dumps(body)).encode()
                kind = "application/json" if not isinstance(body, str) else "text/html" if "<" in body else "text/plain"
                self.send_response(status)
                for name, value in {"Content-Type": kind, "Content-Length": len(content), **dict(headers)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            do_GET = do_POST = answer

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def fail(self, method, pattern, answer, times=1):
        """`answer` is a status and a body, or "landed": do it, and then drop the connection."""
        self.faults += [(method, pattern, answer)] * times

    def handle(self, request):
        fault = next(
            (each for each in self.faults if each[0] == request.method and re.search(each[1], request.path)), None
        )
        if fault:
            self.faults.remove(fault)
        answer = fault[2] if fault and fault[2] != "landed" else self.refusal(request) or self._routed(request)
        self.log.append((request, answer))
        return None if fault and fault[2] == "landed" else answer

    def _routed(self, request):
        for function in self.routes:
            method, pattern = function.route
            if method == request.method and (found := re.fullmatch(pattern, request.path)):
                return function(request, *(int(part) if part.isdecimal() else part for part in found.groups()))
        return 404, "Not Found"

    def uid(self, name):
        return next((id for id, known in self.users.items() if known == name.lower()), None)

    def add(self, place, author, text, picture=None):
        entries = self.places[place].entries
        entries.append(Entry(next(self.ids), len(entries) + 1, author, text, self.clock(), picture=picture))
        return entries[-1]

    def new_room(self, *members):
        self.places[id := next(self.ids)] = Place(set(members))
        return id

    def rooms(self, user=BOT):
        """The most recently used first."""
        theirs = [id for id, place in self.places.items() if place.members and user in place.members]
        return sorted(theirs, key=lambda id: -max([id, *(entry.id for entry in self.places[id].entries)]))

    def post(self, name, text):
        return self.add(THREAD, self.uid(name), text)

    def message(self, name, text, room=None):
        user = self.uid(name)
        return self.add(room or next(iter(self.rooms(user)), None) or self.new_room(BOT, user), user, text)

    def said(self, *places):
        """All that Ravenpost wrote there, in order."""
        entries = (entry for place in places for entry in self.places[place].entries if entry.author == BOT)
        return [entry.text for entry in sorted(entries, key=lambda entry: entry.id)]

    def to(self, name):
        return self.said(*self.rooms(self.uid(name)))
