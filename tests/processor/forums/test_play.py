from random import Random

import pytest

from engine.playout import bot_text
from processor import campaigns
from processor.errors import UserError
from tests.club import EVERY_ZONE, recipients, text
from tests.processor.forums.board import BOT, THREAD, TOKEN, Place
from tests.processor.forums.conftest import forum_toml, only_on
from tests.processor.forums.stand_ins import Discord, Discourse, NodeBB


def test_a_forum_player_and_a_mail_player_fight_a_whole_campaign(group):
    group.begin(forum_toml(by_mail=["Bo"], head='settle = "0 minutes"\n[data.step-by-step]\ntarget = 3'))
    rng = Random(1)

    def think(name):
        return group.look(
            lambda match: bot_text(
                match.sight(person := match.person_named(name)), rng, has_filed=bool(person.sheet.orders)
            )
        )

    while group.status != "finished":
        for name, send in (("Ana", group.message), ("Bo", group.mail)):
            if orders := think(name):
                (group.say if name == "Ana" and orders.startswith(("RESULT", "CONFIRM")) else send)(name, orders)
    assert group.thread.count("\n# ") + 1 == group.phase
    assert "is Warden of the North" in group.thread
    assert "Your orders are due" not in group.thread
    assert len(group.board.uploads) >= group.phase
    assert max(map(len, group.board.to("Ana"))) <= group.board.limit


def test_a_story_request_is_posted_in_the_thread_and_decided_in_private(group):
    group.begin(forum_toml("houses"))
    assert "R1 waits for staff" in group.say(
        "Ana", "The old lord is dead.\n\n--\n\nEnd.\n\nFOUND Swann, Stormlands, major"
    )
    asked = group.board.to("Gwen")[-3:]
    assert "The old lord is dead." in "".join(asked)
    assert "YES counts only" in group.message("Gwen", "yes")
    group.message("Gwen", "ASK R1 Of what?")
    group.message("Ana", "Of old age.")
    assert "Of old age." in "".join(group.board.to("Gwen"))
    group.message("Gwen", "```\nAPPROVE R1\n```")
    group.wait(days=8)
    assert "House Swann" in group.thread
    assert "old age" not in group.thread


def test_someone_joins_from_the_thread(group):
    group.begin(forum_toml("houses"))
    assert "Staff have your request" in group.say("Cy", "JOIN")
    group.message("Gwen", "ADMIT cy")
    assert "R1 waits" in group.message("Cy", "FOUND Tarth, Stormlands, minor")


@pytest.mark.parametrize("typed", ["PICK Towers", "pick towers, umbers"])
def test_a_sealed_order_in_the_thread_is_not_entered_and_its_author_is_told_in_private(game, typed):
    before = game.thread
    assert "Send it privately" in game.say("Ana", typed)
    assert (game.orders("Ana"), game.thread) == ([], before)


@only_on(NodeBB)
@pytest.mark.parametrize(
    "chat",
    [
        "Good luck all!",
        "Status",
        "Wait",
        "yes",
        "Say what you like",
        "Towers, Umbers",
        "Help me out, Bo",
        "Faction Stark rules",
        "> PICK Towers",
        "ATTACK!!!",
        "Join as many wars as you like",
        'Should I put\n"RESULT B1 won"',
        "One of us types\n```\nRESULT B1 won\n```",
    ],
)
def test_chat_in_the_thread_gets_no_answer(game, chat):
    before = game.thread
    assert (game.say("Ana", chat), game.say("Cy", chat), game.thread) == ("", "", before)


def test_quoted_text_is_never_obeyed(game):
    quote = {
        NodeBB: "@bo said in [North](/post/3):\n> Try\nPICK Umbers",
        Discourse: '[quote="bo, post:3, topic:7"]\n[quote]x[/quote]\nPICK Umbers\n[/quote]',
        Discord: ">>> Try\n\nPICK Umbers",
    }[type(game.board)]
    game.message("Ana", f"PICK Towers\n\n{quote}")
    assert game.orders("Ana") == ["PICK Towers"]


def test_an_edit_changes_nothing_and_its_author_is_told_once(game):
    game.message("Ana", "PICK Towers")
    game.wait(minutes=1)
    game.last.text, game.last.edited = "PICK Umbers", game.now
    game.wait(minutes=1)
    game.wait(minutes=1)
    assert sum("send them again" in each for each in game.board.to("Ana")) == 1
    assert game.orders("Ana") == ["PICK Towers"]


@pytest.mark.parametrize(("edited", "told"), [("Good luck, all!", False), ("FACTION Stark", True)])
def test_an_edit_in_the_thread_matters_only_if_it_has_orders(game, edited, told):
    game.say("Ana", "Good luck all")
    game.wait(minutes=1)
    game.last.text, game.last.edited = edited, game.now
    game.wait(minutes=1)
    assert ("send them again" in game.board.to("Ana")[-1], game.view.houses["Ana"].faction) == (told, None)


@only_on(NodeBB, Discourse)
def test_nothing_private_reaches_a_room_that_a_third_person_has_joined(game):
    game.message("Ana", "PICK Towers")
    (room,) = game.board.rooms(2)
    game.board.places[room].members.add(3)
    before = game.board.said(room)
    assert "Send it privately" in game.message("Ana", "PICK Umbers")
    assert (game.board.said(room), game.orders("Ana")) == (before, ["PICK Towers"])
    assert [game.board.places[each].members for each in game.board.rooms(2)] == [{BOT, 2}, {BOT, 2, 3}]


def test_people_are_known_by_their_id_whoever_takes_their_name(game):
    game.board.users |= {2: "anna", 5: "ana"}
    file = game.load(forum_toml())
    with game.home.match("north") as match:
        assert campaigns.update_from(match, file) == []
    game.message("ana", "PICK Umbers")
    game.message("anna", "PICK Towers")
    assert (game.orders("Ana"), game.board.to("ana")) == (["PICK Towers"], [])


@only_on(Discourse)
def test_a_new_private_topic_is_never_opened_with_whoever_took_a_name(game):
    game.board.places[game.board.rooms(2)[0]].closed = True
    game.board.users |= {2: "anna", 5: "ana"}
    game.message("Bo", "TELL Ana A secret.")
    assert game.board.to("ana") == []
    game.board.message("anna", "STATUS", game.board.new_room(BOT, 2))
    game.wait(minutes=5)
    assert "A secret." in "".join(game.board.to("anna"))


@only_on(NodeBB)
def test_someone_in_two_campaigns_is_asked_which_unless_they_say(game):
    game.board.places[8] = Place()
    game.begin(forum_toml(name="south", thread=8))
    assert "Which campaign?" in game.message("Ana", "PICK Towers")
    game.message("Ana", "FACTION Stark")
    assert "FACTION Stark" in game.message("Ana", "south")
    game.message("Ana", "north\nSTATUS")
    assert (game.orders("Ana", "north"), game.orders("Ana", "south")) == ([], ["PICK Towers"])
    game.message("Ana", "North: PICK Umbers")
    assert game.orders("Ana", "north") == ["PICK Umbers"]


@only_on(NodeBB)
def test_sealed_orders_written_before_the_phase_opened_are_held(game):
    game.message("Bo", "PICK Umbers")
    game.board.message("Gwen", "RESOLVE")
    game.now += game.now.resolution * 1000
    game.board.message("Ana", f"PICK {EVERY_ZONE.replace('Umbers, ', '')}")
    game.wait(seconds=5)
    assert (game.phase, game.orders("Ana")) == (2, [])
    assert "held" in "".join(game.board.to("Ana"))


def test_players_text_cannot_ping_link_or_format(game):
    game.message("Ana", "SAY @everyone **bold** [x](//evil.example) www.evil.example #tag :smile: <@3> ``` ~~x~~ |")
    game.message("Gwen", "RESOLVE")
    (said,) = (line for line in game.thread.splitlines() if "bold" in line)
    for active in ("@e", "@3", "**", "[x]", "//", ".example", "#tag", ":smile", "``", "~~", " <", " |"):
        assert active not in said


@only_on(NodeBB)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (('"bo"', '"nobody"'), "Bo's `forum` name, nobody, was not found"),
        (('"bo"', '"ravenpost"'), "Ravenpost's own account"),
        (('"bo"', '"Ana"'), "share the `forum`"),
        (("= 7", "= 404"), "`forum.thread`: it cannot be read"),
        (("= 7", '= "the big one"'), "number or its address"),
        (("[forum]", '[forum]\nsite = "other"'), "must name one of"),
        (("[forum]\nthread = 7", ""), "no .forum. that takes orders"),
    ],
)
def test_a_wrong_campaign_file_names_its_fault(group, change, cause):
    with pytest.raises(UserError, match=cause):
        group.begin(forum_toml().replace(*change))


@only_on(NodeBB)
@pytest.mark.parametrize(
    "link",
    ["https://f.example/topic/7/north/3", "https://f.example/t/1066-war/7/3", "https://discord.com/channels/9/7"],
)
def test_a_thread_may_be_given_by_its_address(group, link):
    assert group.load(forum_toml(thread=f'"{link}"')).thread == "7"


@only_on(Discord)
def test_a_webhook_alone_posts_the_public_reports(group):
    group.connect('kind = "discord-webhook"', f"{group.board.url}/webhooks/1/{TOKEN}")
    sent = group.begin(forum_toml(by_mail=["Ana", "Bo", "Gwen"]).replace("thread = 7", ""))
    assert (recipients(sent), "The draft" in group.thread) == (["Ana", "Bo", "Gwen"], True)
    assert any(entry.picture for entry in group.board.places[THREAD].entries)
    group.board.token = "revoked"
    group.post("Gwen", "PAUSE")
    told = text(group.run_while_down()[-1])
    assert "refuses the key" in told
    assert TOKEN not in told


@only_on(NodeBB)
def test_an_order_that_hangs_on_a_quote_is_not_obeyed_and_its_author_is_told(game):
    assert "after a blank line" in game.say("Ana", "> Winter is coming\nFACTION Stark")
    assert game.view.houses["Ana"].faction is None
