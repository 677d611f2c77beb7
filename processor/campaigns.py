"""Creating a campaign from its file, and applying later changes to that file."""

import secrets

import msgspec
from sqlalchemy import delete, select, update

from engine.book import Player
from orders.names import letters
from orders.wording import listing
from processor.campaign_file import CampaignFile, Member
from processor.errors import UserError
from processor.reports import letters as post
from processor.store.records import Address
from processor.store.tables import EMAIL, Campaign, Contact, Letter, Person
from processor.turns import phases
from processor.turns.match import Match, Sitting, seat_problem
from processor.turns.publish import publish


def create(sitting: Sitting, file: CampaignFile, seed: str | None = None) -> Match:
    heading = file.heading
    if sitting.campaign_named(heading.name):
        raise UserError(f"{file.path}: `name`: there is already a campaign called {heading.name}")
    if problem := seat_problem(file.rules, file.book, filling=heading.signup):
        raise UserError(f"{file.path}: `players`: {problem}")
    campaign = Campaign(
        name=heading.name,
        rules=heading.rules,
        book=msgspec.json.encode(file.book).decode(),
        seed=seed or secrets.token_hex(32),
        created_at=sitting.now,
        opened_at=sitting.now,
    )
    sitting.session.add(campaign)
    _apply_timing(campaign, file)
    _apply_forum(sitting, campaign, file)
    match = Match(sitting, campaign)
    _apply_people(match, file)
    if heading.signup:
        for person in campaign.people:
            post.notice(match, person, "signup_open")
    else:
        phases.start(match)
    publish(match)
    match.log("created")
    return match


def update_from(match: Match, file: CampaignFile) -> list[str]:
    """Returns what changed. The open phase keeps its deadline."""
    _check_same_game(match, file)
    changes = _apply_timing(match.campaign, file) + _apply_forum(match.sitting, match.campaign, file)
    if match.takes_newcomers:
        listed = {letters(player.name): player for player in file.book.players}
        admitted = [
            Player(person.name) for person in match.players if person.signed_up and letters(person.name) not in listed
        ]
        try:
            match.set_players([*listed.values(), *admitted])
        except ValueError as error:
            raise UserError(f"{file.path}: `players`: with those who signed up, {error}") from None
    known = {person.id: _addresses(person) for person in match.campaign.people}
    changes += _apply_people(match, file)
    for person in match.campaign.people:
        if known.get(person.id) != _addresses(person):
            welcome_at_new_address(match, person, is_new=person.id not in known)
    publish(match)
    return changes


def _check_same_game(match: Match, file: CampaignFile) -> None:
    """Only the keys that the file gives are compared, since a later release may have other defaults."""
    if file.heading.rules != match.campaign.rules:
        raise UserError(f"{file.path}: `rules` cannot change once a campaign is created")
    for key in file.sets:
        if getattr(file.book, key) != getattr(match.book, key):
            raise UserError(f"{file.path}: `{key}` cannot change once a campaign is created")
    listed = set(file.book.players)
    from_the_file = {
        player for player in match.book.players if not any(p.signed_up and p.name == player.name for p in match.players)
    }
    if not match.takes_newcomers and not from_the_file <= listed <= set(match.book.players):
        seats = f"The seats are those of {listing(match.book.seats)}"
        if gone := {name for each in match.players for name in each.former_names} & set(file.book.seats) - set(
            match.book.seats
        ):
            raise UserError(
                f"{file.path}: `players`: staff have replaced {min(gone)}, so list the newcomer there. {seats}"
            )
        raise UserError(f"{file.path}: `players`: once play has begun, only a player's `email` can change. {seats}")
    members = match.rules.ledger.members(match.game.state) if match.started else ()
    if missing := [player.name for player in from_the_file - listed if player.name in members]:
        raise UserError(f"{file.path}: `players`: {missing[0]} is in a House, and so cannot be removed or respelt")


def _apply_timing(campaign: Campaign, file: CampaignFile) -> list[str]:
    heading = file.heading
    wanted = {
        "title": heading.title or heading.name.capitalize(),
        "timezone": heading.timezone,
        "rhythm": heading.deadline,
        "settle": heading.settle,
        "review": heading.review,
    }
    changed = {key: value for key, value in wanted.items() if getattr(campaign, key) != value}
    if campaign.in_review and not heading.has_reviewer:
        raise UserError(f"{file.path}: `staff`: reports wait for review, so one who holds no seat must stay")
    for key, value in changed.items():
        setattr(campaign, key, value)
    return [f"{'deadline' if key == 'rhythm' else key} is now {value}" for key, value in changed.items()]


def _apply_forum(sitting: Sitting, campaign: Campaign, file: CampaignFile) -> list[str]:
    if (campaign.forum, campaign.thread or "") == (file.channel, file.thread):
        return []
    for other in sitting.session.scalars(
        select(Campaign).filter_by(forum=file.channel, thread=file.thread, polled=True)
    ):
        if Match(sitting, other).status != "finished":
            raise UserError(f"{file.path}: `forum.thread` is that of the campaign {other.name}")
    campaign.forum, campaign.thread, campaign.polled = file.channel, file.thread, file.polled
    sitting.session.execute(delete(Letter).filter_by(campaign_id=campaign.id, kind="post", sent_at=None))
    return ["its forum has changed"]


def _addresses(person: Person) -> set[tuple[str, str]]:
    return {(contact.channel, contact.address) for contact in person.contacts}


def _apply_people(match: Match, file: CampaignFile) -> list[str]:
    campaign, heading, changes = match.campaign, file.heading, []
    staff = {letters(member.name) for member in heading.staff}
    for member in (*heading.players, *heading.staff):
        changes += _apply_member(match, member, file.addresses_of(member))
    for person in list(campaign.people):
        was_staff = person.staff
        person.plays, person.staff = person.name in match.book.seats, letters(person.name) in staff
        if person.staff != bool(was_staff):
            changes.append(f"{person.name} is {'now' if person.staff else 'no longer'} staff")
        if not (person.plays or person.staff):
            campaign.people.remove(person)
            changes.append(f"{person.name} is removed")
    taken = [address for person in campaign.people for address in _addresses(person)]
    if len(set(taken)) < len(taken):
        raise UserError(f"{file.path}: an `email` or `forum` name is already that of another player")
    if lost := [each.name for each in campaign.people if each.contact().channel not in (EMAIL, campaign.forum)]:
        raise UserError(f"{file.path}: {lost[0]} signed up on the old forum; list them, with how they are reached now")
    match.session.flush()
    match.staff = [person for person in campaign.people if person.staff]
    return changes


def _apply_member(match: Match, member: Member, wanted: list[Address]) -> list[str]:
    person = match.person_named(member.name)
    contacts = [Contact(channel=each.channel, address=each.id, name=each.name) for each in wanted]
    listed = " ".join(each.name or each.id for each in wanted)
    if person is None:
        match.campaign.people.append(
            Person(name=member.name, timezone=member.timezone, contacts=contacts, listed=listed)
        )
        return [f"{member.name} is added"]
    changes = []
    if member.name != person.name and member.name in match.book.seats:
        changes.append(f"{person.name} is now spelt {member.name}")
        person.name = member.name
    if member.timezone and not person.timezone:  # Once it is set, it is the person's own to change.
        person.timezone = member.timezone
        changes.append(f"{person.name}'s time zone is now {member.timezone}")
    # An address that the file has not changed may have been changed since by EMAIL or REPLACE, and must not come back.
    was_listed, person.listed = person.listed, listed
    is_stale = was_listed == listed and all(each.channel in (EMAIL, match.campaign.forum) for each in person.contacts)
    if not is_stale and {contact.as_address for contact in person.contacts} != set(wanted):
        person.contacts = contacts
        changes.append(f"{person.name}'s address is now {listing(wanted)}")
    return changes


def welcome_at_new_address(match: Match, person: Person, *, is_new: bool = False) -> None:
    """Whoever has the old mailbox can no longer give orders, and mail that was stuck goes to the new one."""
    post.kill_keys(match, person)
    waiting = update(Letter).where(Letter.person_id == person.id, Letter.send_at.is_not(None))
    match.session.execute(waiting.values(send_at=match.now, channel=person.contact().channel, progress=None))
    if match.started and not (is_new and match.rules.endless):
        match.session.add(post.report_again(match, person))
    else:
        post.welcome(match, person)
