"""Connecting to the forums in the settings, and finding a campaign's people on one."""

import dataclasses
from collections.abc import Callable

from processor.campaign_file import CampaignFile
from processor.channels.forums.discord import Discord, Webhook
from processor.channels.forums.discourse import Discourse
from processor.channels.forums.forum import Forum, Place
from processor.channels.forums.nodebb import NodeBB
from processor.errors import Undeliverable, UserError
from processor.home import Home
from processor.settings import ForumSite

_CONNECTORS: dict[str, Callable[[str, ForumSite], Forum]] = {
    "discourse": Discourse,
    "nodebb": NodeBB,
    "discord": Discord,
    "discord-webhook": Webhook,
}


def connect(name: str, site: ForumSite) -> Forum:
    return _CONNECTORS[site.kind](name, site)


def look_up(home: Home, file: CampaignFile) -> CampaignFile:
    """The file, with the id of each forum name in it. One that is in play keeps its id, whoever has that name now."""
    assert file.channel
    site = home.settings.forums[file.channel]
    with home.sitting() as sitting:
        campaign = sitting.campaign_named(file.heading.name)
        contacts = [contact for person in campaign.people for contact in person.contacts] if campaign else []
    forum, ids = (
        connect(file.channel, site),
        {each.name: each.address for each in contacts if each.channel == file.channel},
    )
    try:
        forum.me()
        next(forum.posts(Place(file.thread, False), 0, home.now()), None)
    except Undeliverable as refusal:
        raise UserError(f"{file.path}: `forum.thread`: it cannot be read: {refusal}") from None
    for member in (*file.heading.players, *file.heading.staff):
        if (name := str(member.forum or "")) and name not in ids:
            is_id = isinstance(member.forum, int) or (site.kind == "discord" and name.isdecimal())
            try:
                ids[name] = name if is_id else forum.user(name, file.thread)
            except Undeliverable as refusal:
                raise UserError(
                    f"{file.path}: {member.name}'s `forum` name, {name}, was not found: {refusal}"
                ) from None
        if ids.get(name) == forum.me():
            raise UserError(f"{file.path}: {member.name}'s `forum` name is Ravenpost's own account")
    return dataclasses.replace(file, forum_ids=ids)
