from contextlib import suppress
from datetime import timedelta

import pytest

from processor import campaigns
from processor.channels.forums import sites
from processor.errors import ChannelDown
from processor.home import Home
from processor.loop import Loop
from tests.club import GAME, Club, address
from tests.processor.forums.board import THREAD, TOKEN
from tests.processor.forums.stand_ins import Discord, Discourse, NodeBB


def forum_toml(rules="warden", name="north", thread=THREAD, players=("Ana", "Bo"), by_mail=(), head=""):
    def person(role, name):
        reached = f'email = "{address(name)}"' if name in by_mail else f'forum = "{name.lower()}"'
        return f'[[{role}]]\nname = "{name}"\n{reached}\n'

    people = "".join(person("players", name) for name in players) + person("staff", "Gwen")
    return f'name = "{name}"\nrules = "{rules}"\n{head}\n[forum]\nthread = {thread}\n{people}'


class Group(Club):
    """A club whose home has a forum too."""

    def __init__(self, path, kind):
        super().__init__(path)
        self.board = kind(lambda: self.now)
        self.connect(f'{self.board.settings}\nurl = "{self.board.url}"', TOKEN)

    def connect(self, settings, token):
        (self.path / "token").write_text(token)
        (self.path / "ravenpost.toml").write_text(
            f'address = "{GAME}"\n[forums.club]\n{settings}\ntoken_file = "token"'
        )
        self.home.database.close()
        self.home = Home(self.path, lambda: self.now)
        self.loop = Loop(self.home)

    def load(self, toml):
        file = super().load(toml)
        return sites.look_up(self.home, file) if file.polled else file

    def begin(self, toml):
        file = self.load(toml)
        with self.home.sitting() as sitting:
            campaigns.create(sitting, file, seed="tests")
        return self.run()

    def run_while_down(self, **time):
        """Returns the mail that was sent."""
        self.now += timedelta(**time)
        with suppress(ChannelDown):
            self.loop.once()
        return self.collect()

    def _answer(self, name, write, text):
        self.now += timedelta(seconds=1)
        before = len(self.board.to(name))
        self.last = write(name, text)
        self.run()
        return "\n".join(self.board.to(name)[before:])

    def message(self, name, text):
        """Returns all that they were then sent in private."""
        return self._answer(name, self.board.message, text)

    def say(self, name, text):
        return self._answer(name, self.board.post, text)

    @property
    def thread(self):
        return "\n".join(self.board.said(THREAD))


@pytest.fixture(params=[NodeBB, Discourse, Discord], ids=lambda kind: kind.__name__)
def group(request, tmp_path, plain_maps):
    group = Group(tmp_path, request.param)
    yield group
    group.board.close()
    group.home.database.close()


@pytest.fixture
def game(group):
    group.begin(forum_toml())
    return group


def only_on(*kinds):
    return pytest.mark.parametrize("group", kinds, ids=lambda kind: kind.__name__, indirect=True)
