"""NodeBB, Discourse and Discord, as far as Ravenpost uses them."""

import html
import json

from tests.processor.forums.board import BOT, THREAD, Board, route


def _milliseconds(moment):
    return int(moment.timestamp() * 1000) if moment else 0


def _ok(response):
    return 200, {"status": {"code": "ok", "message": "OK"}, "response": response}


def _no(status, message):
    return status, {"status": {"code": "bad-request", "message": message}, "response": {}}


class NodeBB(Board):
    settings, limit, sending = 'kind = "nodebb"', 1000, r"/api/v3/(topics|chats)/\d+$"
    slow_down = _no(400, "You can only post once every 0 second(s) - please wait before posting again")

    def refusal(self, request):
        is_guest = request.headers["Authorization"] != f"Bearer {self.token}"
        if is_guest and not request.path.startswith("/api/topic/"):
            return _no(401, "A valid login session was not found. Please log in and try again.")
        return None

    def _user(self, id):
        return {"uid": id, "username": self.users[id]}

    def _entry(self, entry):
        content = f'<p dir="auto">{html.escape(entry.text)}</p>\n'
        return {
            "content": content,
            "timestamp": _milliseconds(entry.at),
            "edited": _milliseconds(entry.edited),
            "deleted": 0,
        }

    @route("GET", "/api/self")
    def me(self, request):
        return 200, self._user(BOT)

    @route("GET", "/api/user/username/(.+)")
    def user(self, request, name):
        return (200, self._user(self.uid(name))) if self.uid(name) else (404, {"path": request.path})

    @route("GET", r"/api/topic/(\d+)")
    def topic(self, request, id):
        if id not in self.places:
            return 404, {"path": request.path}
        entries, start = self.places[id].entries, 20 * (int(request.query["page"]) - 1)
        posts = [
            {"pid": each.id, "uid": each.author, "user": self._user(each.author), **self._entry(each)}
            for each in entries[start : start + 20]
        ]
        return 200, {"tid": id, "posts": posts, "pagination": {"pageCount": max(1, -(-len(entries) // 20))}}

    @route("GET", r"/api/v3/(?:posts|chats/\d+/messages)/(\d+)/raw")
    def raw(self, request, id):
        return _ok(
            {"content": next(each.text for place in self.places.values() for each in place.entries if each.id == id)}
        )

    @route("POST", r"/api/v3/topics/(\d+)")
    def reply(self, request, id):
        if not 8 <= len(text := request.body["content"]) <= 32767:
            return _no(400, "Please enter a shorter post. Posts can't be longer than 32767 character(s).")
        if self.queues_posts:
            self.queued.append(text)
            return _ok({"id": "reply-1", "type": "reply", "queued": True})
        return _ok({"pid": self.add(id, BOT, text).id, "tid": id})

    @route("POST", r"/api/v3/topics/(\d+)/thumbs")
    def thumb(self, request, id):
        self.uploads.append(request.body["files[]"])
        return _ok({"images": [{"url": f"/assets/uploads/files/{len(self.uploads)}-map.png", "name": "map.png"}]})

    @route("GET", "/api/v3/chats")
    def chats(self, request):
        start = int(request.query["start"])
        rooms = [{"roomId": id, "messageCount": len(self.places[id].entries), "teaser": None} for id in self.rooms()]
        return _ok({"rooms": rooms[start : start + 20], "nextStart": start + 20})

    @route("POST", "/api/v3/chats")
    def open(self, request):
        if self.blocked & set(request.body["uids"]):
            return _no(400, "This user has restricted their chat messages.")
        return _ok({"roomId": self.new_room(BOT, *request.body["uids"]), "messageCount": 0})

    @route("GET", r"/api/v3/chats/(\d+)/users")
    def members(self, request, id):
        return _ok({"users": [self._user(user) for user in self.places[id].members]})

    @route("GET", r"/api/v3/chats/(\d+)/messages")
    def messages(self, request, id):
        start = int(request.query["start"])
        page = self.places[id].entries[::-1][start : start + 50][::-1]
        listed = [
            {
                "mid": each.id,
                "fromuid": each.author,
                "fromUser": self._user(each.author),
                "system": 0,
                "roomId": str(id),
                **self._entry(each),
            }
            for each in page
        ]
        return _ok({"messages": listed})

    @route("POST", r"/api/v3/chats/(\d+)")
    def say(self, request, id):
        if len(request.body["message"].encode("utf-16-le")) > 2000:
            return _no(400, "Chat messages can not be longer than 1000 characters.")
        return _ok({"mid": self.add(id, BOT, request.body["message"]).id})


class Discourse(Board):
    settings, limit, sending = 'kind = "discourse"\nusername = "ravenpost"', 32_000, "/posts.json"
    slow_down = 429, "Slow down", ("Retry-After", "0")

    def refusal(self, request):
        if (request.headers["Api-Key"], request.headers["Api-Username"]) != (self.token, "ravenpost"):
            said = "You are not permitted to view the requested resource. The API username or key is invalid."
            return 403, {"errors": [said], "error_type": "invalid_access"}
        return None

    @route("GET", r"/u/(.+)\.json")
    def user(self, request, name):
        return (
            (200, {"user": {"id": self.uid(name), "username": name}})
            if self.uid(name)
            else (404, {"errors": ["Not found."]})
        )

    @route("GET", r"/topics/private-messages/ravenpost\.json")
    def inbox(self, request):
        start = 30 * int(request.query["page"])
        answered = [id for id in self.rooms() if any(each.author != BOT for each in self.places[id].entries)]
        topics = [{"id": id, "highest_post_number": len(self.places[id].entries)} for id in answered]
        return 200, {"topic_list": {"per_page": 30, "topics": topics[start : start + 30]}}

    @route("GET", r"/t/(\d+)/posts\.json")
    def posts(self, request, id):
        if id not in self.places:
            return 404, {"errors": ["The requested URL or resource could not be found."]}
        above = max(1, int(request.query["post_number"])) if "post_number" in request.query else 0
        posts = [
            {
                "id": each.id,
                "post_number": each.number,
                "post_type": 1,
                "user_id": each.author,
                "username": self.users[each.author],
            }
            | {
                "created_at": each.at.isoformat(),
                "updated_at": (each.edited or each.at).isoformat(),
                "version": 1,
                "raw": each.text,
            }
            for each in self.places[id].entries[above : above + 20]
        ]
        return 200, {"post_stream": {"posts": posts}, "id": id}

    @route("GET", r"/t/(\d+)\.json")
    def topic(self, request, id):
        details = {"allowed_users": [{"id": user} for user in self.places[id].members], "allowed_groups": []}
        return 200, {"id": id, "archetype": "private_message", "closed": self.places[id].closed, "details": details}

    @route("POST", r"/posts\.json")
    def create(self, request):
        body, id = request.body, request.body.get("topic_id")
        if not 20 <= len(body["raw"]) <= 32_000 or not (id or 15 <= len(body["title"]) <= 255):
            return 422, {"errors": ["Body is limited to 32000 characters"]}
        if body.get("archetype") == "private_message":
            if (user := self.uid(body["target_recipients"])) in self.blocked:
                return 422, {"errors": ["Sorry, that user is not accepting messages at the moment."]}
            id = self.new_room(BOT, user)
        if self.places[id].closed:
            return 422, {"errors": ["Something has gone wrong. Perhaps this topic was closed?"]}
        if self.queues_posts and id == THREAD:
            self.queued.append(body["raw"])
            return 200, {"action": "enqueued", "success": True}
        return 200, {"id": self.add(id, BOT, body["raw"]).id, "topic_id": id}

    @route("POST", r"/uploads\.json")
    def upload(self, request):
        self.uploads.append(request.body["file"])
        return 200, {"url": f"/uploads/{len(self.uploads)}.png", "short_url": f"upload://{len(self.uploads)}.png"}


class Discord(Board):
    settings, limit, sending = 'kind = "discord"', 2000, r"/channels/\d+/messages"
    slow_down = 429, {"message": "You are being rate limited.", "retry_after": 0.01, "global": False}
    has_content_intent = True

    def refusal(self, request):
        assert request.headers["User-Agent"].startswith("DiscordBot (")
        if request.headers["Authorization"] != f"Bot {self.token}" and not request.path.startswith("/webhooks/"):
            return 401, {"message": "401: Unauthorized", "code": 0}
        return None

    def _user(self, id):
        return {"id": str(id), "username": self.users[id]} | ({"bot": True} if id == BOT else {})

    def _id(self, entry):
        return (_milliseconds(entry.at) - 1_420_070_400_000 << 22) + entry.id

    def _message(self, entry, place):
        withheld = place == THREAD and entry.author != BOT and not self.has_content_intent
        return {
            "id": str(self._id(entry)),
            "type": 0,
            "author": self._user(entry.author),
            "content": "" if withheld else entry.text,
        } | {
            "timestamp": entry.at.isoformat(),
            "edited_timestamp": entry.edited and entry.edited.isoformat(),
        }

    @route("GET", "/users/@me")
    def me(self, request):
        return 200, self._user(BOT)

    @route("GET", "/applications/@me")
    def application(self, request):
        return 200, {"id": "1", "flags": self.has_content_intent << 19}

    @route("GET", r"/channels/(\d+)")
    def channel(self, request, id):
        return 200, {"id": str(id), "guild_id": "9"}

    @route("GET", "/guilds/9/members/search")
    def search(self, request):
        return 200, [
            {"user": self._user(id)} for id, name in self.users.items() if name.startswith(request.query["query"])
        ]

    @route("POST", "/users/@me/channels")
    def open(self, request):
        user = int(request.body["recipient_id"])
        return 200, {"id": str(next(iter(self.rooms(user)), None) or self.new_room(BOT, user))}

    @route("GET", r"/channels/(\d+)/messages")
    def messages(self, request, id):
        if id not in self.places:
            return 404, {"message": "Unknown Channel", "code": 10003}
        entries, limit = self.places[id].entries, int(request.query["limit"])
        after = request.query.get("after")
        page = [each for each in entries if self._id(each) > int(after)][:limit] if after else entries[-limit:]
        return 200, [self._message(each, id) for each in reversed(page)]

    @route("POST", r"/channels/(\d+)/messages")
    def create(self, request, id):
        body = json.loads(request.body["payload_json"]) if "payload_json" in request.body else request.body
        if len(body["content"]) > 2000 or len(body.get("nonce", "")) > 25 or body["allowed_mentions"] != {"parse": []}:
            return 400, {"message": "Invalid Form Body", "code": 50035}
        if self.blocked & (self.places[id].members or set()):
            return 403, {"message": "Cannot send messages to this user", "code": 50007}
        self.uploads += filter(None, [picture := request.body.get("files[0]")])
        return 200, self._message(self.add(id, BOT, body["content"], picture), id)

    @route("POST", r"/webhooks/1/(\S+)")
    def webhook(self, request, token):
        if token != self.token:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        return self.create(request, THREAD) if request.query["wait"] == "true" else (204, "")
