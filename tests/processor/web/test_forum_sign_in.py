"""Signing in with a forum name."""

import re

import pytest

from tests.pages import Visitor, links_sent, serving
from tests.processor.forums.conftest import Group, forum_toml
from tests.processor.forums.stand_ins import Discord, Discourse, NodeBB


@pytest.mark.parametrize("kind", [NodeBB, Discourse, Discord])
def test_a_link_goes_to_a_forum_accounts_private_messages(kind, tmp_path, plain_maps, request):
    group = Group(tmp_path, kind)
    request.addfinalizer(group.board.close)
    request.addfinalizer(group.home.database.close)
    group.begin(forum_toml())
    with serving(group):
        ana = Visitor(group).open("sign-in").press("Send me a link", who="@ANA")
        assert links_sent(group, "Ana") == []
        link = re.search(r"http://[\w.:/]+/enter-\w+", group.board.to("Ana")[-1])[0]
        assert "enter-" not in "".join([group.thread, *group.board.to("Bo"), *group.board.to("Gwen")])
        assert "Ana's orders" in ana.open(link).press("Sign in as").words
