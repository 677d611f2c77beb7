from datetime import UTC, datetime

import pytest

from processor.channels.forums import api
from tests.club import recipients, text
from tests.processor.forums.board import BOT, THREAD
from tests.processor.forums.conftest import forum_toml, only_on
from tests.processor.forums.stand_ins import Discord, Discourse, NodeBB
from tests.processor.mail.test_servers import running
from tests.servers import until


@pytest.fixture
def mixed(group):
    """Gwen, the staff, is reached by mail."""
    group.begin(forum_toml(by_mail=["Gwen"]))
    return group


def requests_of_a_poll(group):
    group.board.log.clear()
    group.wait(seconds=1)
    return len(group.board.log)


def test_a_long_backlog_is_read_in_order_and_an_idle_poll_costs_no_more_for_it(game):
    def chat(posts):
        game.wait(seconds=1)
        for number in range(posts):
            game.board.post("Bo", f"Chat {number}")

    chat(250)
    game.run()
    short = requests_of_a_poll(game)
    game.board.post("Ana", "FACTION Stark")
    chat(0)
    game.board.post("Ana", "FACTION Bolton")
    for number in range(498):
        game.board.post("Cy", f"Chat {number}")
    game.run()
    assert game.view.houses["Ana"].faction == "Bolton"
    assert requests_of_a_poll(game) == short


@only_on(NodeBB, Discourse)
def test_a_message_is_found_behind_pages_of_other_rooms_and_other_messages(game):
    game.wait(seconds=1)
    game.board.message("Ana", "PICK Towers")
    for _ in range(55):
        game.board.add(game.board.rooms(2)[0], BOT, "An older report")
    for user in range(10, 45):
        game.board.users[user] = f"user{user}"
        game.board.message(f"user{user}", "Hello")
    game.run()
    assert game.orders("Ana") == ["PICK Towers"]


def test_a_post_that_landed_unanswered_is_found_and_not_sent_again(game):
    game.board.fail("POST", game.board.sending, "landed")
    game.board.message("Ana", "RULES\nHELP")
    game.run_while_down(seconds=1)
    game.wait(seconds=1)
    said = game.board.to("Ana")
    assert (len(said), "TIMEZONE" in "".join(said)) == (len(set(said)), True)


def test_a_post_that_did_not_land_is_sent_again(game):
    game.board.fail("POST", game.board.sending, (502, "Bad gateway"))
    game.board.message("Ana", "PICK Towers")
    game.run_while_down(seconds=1)
    game.wait(seconds=1)
    assert sum("Orders received" in each for each in game.board.to("Ana")) == 1


def test_a_short_wait_is_waited_out(game, monkeypatch):
    monkeypatch.setattr(api, "SHORTEST_WAIT", 0)
    game.board.fail("POST", game.board.sending, game.board.slow_down, times=2)
    assert "Orders received" in game.message("Ana", "PICK Towers")


@only_on(Discourse)
def test_a_long_wait_is_kept_to_and_is_no_outage(mixed):
    mixed.board.fail("GET", "private-messages", (429, {"errors": ["Slow down"], "extras": {"wait_seconds": 60}}))
    assert (requests_of_a_poll(mixed), requests_of_a_poll(mixed), mixed.sent[1:]) == (1, 0, [])


def test_a_failed_upload_still_posts_the_text(group):
    if isinstance(group.board, Discord):
        group.board.fail("POST", f"/channels/{THREAD}/", (413, {"message": "Request entity too large", "code": 40005}))
    group.board.fail("POST", "thumbs|uploads", (500, {"message": "No space"}), times=9)
    group.begin(forum_toml())
    assert ("Standings" in group.thread, "The map could not be uploaded" in group.thread) == (True, True)


@only_on(NodeBB, Discourse)
def test_a_post_that_waits_for_a_moderator_is_sent_once_and_staff_are_told(mixed):
    mixed.board.queues_posts = True
    sent = mixed.mail("Gwen", "PAUSE")
    mixed.wait(hours=2)
    assert (len(mixed.board.queued), "queue for a moderator" in text(sent[-1])) == (1, True)


def test_a_player_who_blocks_messages_holds_up_nobody_and_staff_are_told(group):
    group.board.blocked = {2}
    sent = group.begin(forum_toml(by_mail=["Gwen"]))
    assert ("Ana cannot be reached" in text(sent[-1]), bool(group.board.to("Bo"))) == (True, True)
    group.board.blocked = set()
    group.wait(hours=1)
    assert "Your orders are due" in "".join(group.board.to("Ana"))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("key", "refuses the key"),
        ((503, "<html>Just a moment</html>"), "a web page"),
        ((200, "<html>Log in</html>"), "a web page"),
        ("landed", "cannot be reached"),
    ],
    ids=["key", "proxy", "login page", "dropped"],
)
def test_an_outage_is_told_to_staff_loses_nothing_and_defaults_nobody(mixed, fault, cause):
    mixed.message("Bo", "PICK Umbers")
    mixed.wait(days=4)  # Ana is in her grace.
    mixed.board.message("Bo", "PICK Towers")
    if fault == "key":
        mixed.board.token = "revoked"
    else:
        mixed.board.fail("GET", "", fault, times=99)
    sent = mixed.run_while_down(hours=1) + mixed.run_while_down(days=2)
    assert (recipients(sent), cause in text(sent[0])) == (["Gwen"], True)
    mixed.board.token, mixed.board.faults = "secret-token", []
    mixed.wait(minutes=1)
    assert (mixed.phase, mixed.orders("Bo")) == (1, ["PICK Towers"])
    assert "nothing falls due before" in mixed.board.to("Ana")[-1] + mixed.board.to("Ana")[-2]
    mixed.wait(hours=47)
    assert mixed.phase == 1
    mixed.wait(hours=2)
    assert mixed.phase == 2


@only_on(NodeBB)
def test_a_late_mail_does_not_close_a_phase_over_an_order_that_waits_on_the_forum(group):
    group.begin(forum_toml(by_mail=["Bo"], head='settle = "9 days"'))
    group.mail("Bo", "PICK Umbers")
    group.message("Ana", "PICK Starks")
    group.now += group.now.resolution * 1000
    group.board.message("Ana", "PICK Towers")
    group.board.fail("GET", "", (502, "Bad gateway"))
    group.now = group.look(lambda match: match.campaign.deadline)
    group.post("Bo", "STATUS")
    group.run_while_down(minutes=1)
    assert group.phase == 1
    group.wait(minutes=1)
    assert group.view.zones["Towers"] == "Ana"


@only_on(NodeBB)
def test_a_thread_that_is_gone_is_told_and_private_messages_still_work(mixed):
    del mixed.board.places[THREAD]
    assert "Orders received" in mixed.message("Ana", "PICK Towers")
    assert "thread has failed" in text(mixed.sent[-1])


@only_on(Discord)
def test_messages_withheld_for_want_of_an_intent_are_read_once_it_is_on(mixed):
    mixed.board.has_content_intent = False
    mixed.board.post("Ana", "FACTION Stark")
    assert "Message Content intent" in text(mixed.run_while_down(seconds=1)[0])
    mixed.board.has_content_intent = True
    mixed.wait(seconds=1)
    assert mixed.view.houses["Ana"].faction == "Stark"


@only_on(NodeBB)
def test_a_forum_that_does_not_answer_in_time_is_named(mixed, monkeypatch):
    monkeypatch.setattr(api, "TIMEOUT", 0.05)
    monkeypatch.setattr(mixed.board, "handle", lambda request: until(lambda: mixed.sent[1:]) and None)
    assert "did not answer" in text(mixed.run_while_down()[0])


@only_on(NodeBB)
def test_the_daemon_polls_answers_and_resolves(group):
    group.connect(f'{group.board.settings}\nurl = "{group.board.url}"\npoll = "1 second"', "secret-token")
    group.home.now = group.board.clock = lambda: datetime.now(UTC)
    group.begin(forum_toml(head='settle = "0 minutes"'))
    with running(group.home):
        for name, zone in (("Ana", "Towers"), ("Bo", "Umbers")):
            group.board.message(name, f"PICK {zone}")
        until(lambda: "Towers**" in group.thread)
    assert group.phase == 2


@only_on(NodeBB, Discord)
def test_a_player_whose_room_cannot_be_read_is_not_defaulted(mixed):
    mixed.message("Bo", "PICK Umbers")
    mixed.board.message("Ana", "PICK Towers")
    mixed.board.fail("GET", f"/{mixed.board.rooms(2)[0]}/messages", (403, {"message": "Forbidden"}), times=3)
    sent = [mail for _ in range(3) for mail in mixed.wait(days=4)]
    assert (mixed.phase, "private messages has failed" in text(sent[0])) == (1, True)
    mixed.wait(minutes=1)
    assert mixed.view.zones["Towers"] == "Ana"


@only_on(Discourse)
def test_being_slowed_down_for_long_is_an_outage(mixed):
    mixed.board.fail("GET", "", (429, "Slow down", ("Retry-After", "60")))
    assert (mixed.wait(minutes=1), "slow down" in text(mixed.wait(minutes=15)[0])) == ([], True)
