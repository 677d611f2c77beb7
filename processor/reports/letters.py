"""Writing to people: each letter is rendered for one reader, given a key, and left in the outbox."""

import base64
import secrets
from datetime import timedelta
from typing import Any

import msgspec
from sqlalchemy import select, update

from engine.board.picture import Picture
from engine.dice import by_label
from engine.events import Told
from processor.reports.facts import facts, prompt_for, standing_for
from processor.reports.rationing import queue_answer
from processor.store.records import Address, Plain, Question
from processor.store.tables import EMAIL, PASTE, Letter, Person, Report
from processor.turns.match import Match, Sitting

KEY_LENGTH = 24
BETWEEN_TROUBLES = timedelta(hours=12)
# The notices that spell out what the rules want of the reader.
_ASKING = ("news", "reminder", "grace", "new_key", "seat")


def _letter(sitting: Sitting, kind: str, **fields: Any) -> Letter:
    key = base64.b32encode(secrets.token_bytes(KEY_LENGTH * 5 // 8)).decode().lower()
    return Letter(kind=kind, key=key, created_at=sitting.now, send_at=sitting.now, **fields)


def to_member(match: Match, person: Person, kind: str, **fields: Any) -> Letter:
    """Not yet in the outbox."""
    campaign, channel = match.campaign, person.contact(fields.pop("channel", None)).channel
    letter = _letter(match.sitting, kind, campaign_id=campaign.id, person_id=person.id, phase=campaign.phase, **fields)
    letter.channel = channel
    if channel == PASTE:
        letter.send_at = None  # Whoever pastes for them has `submit` and `report`.
    elif channel != EMAIL and letter.picture:
        letter.picture = match.sight(None).picture()  # Anyone with its address can fetch an upload.
    return letter


def to_thread(match: Match, markdown: str, picture: Picture | None = None) -> None:
    """Posts something public to the campaign's forum, or sends it to staff to paste."""
    campaign = match.campaign
    if campaign.forum == PASTE:
        from processor.reports import bbcode, forum_text  # Slow to import, and most campaigns do without.

        if campaign.thread == "bbcode":
            posts = [bbcode.of(markdown).strip()]
        else:
            posts = [
                part.replace(forum_text.MAP, "") for part in forum_text.parts(markdown, forum_text.Dialect(10_000))
            ]
        for person in (person for person in match.staff if person.address):
            letter = compose_notice(match, person, "paste", posts=posts, has_picture=picture is not None)
            letter.picture, letter.channel = picture, EMAIL
            match.session.add(letter)
    elif campaign.forum:
        fields = {
            "campaign_id": campaign.id,
            "phase": campaign.phase,
            "subject": subject(match),
            "question": Question(),
        }
        match.session.add(
            _letter(match.sitting, "post", channel=campaign.forum, markdown=markdown, picture=picture, **fields)
        )


def tell_staff_of_trouble(match: Match, trouble: str, *, avoiding: str | None = None, outage: bool = False) -> None:
    """By another channel than the one in trouble, where they have one; and not again so soon."""
    for person in match.staff:
        letter = compose_notice(match, person, "trouble", trouble=trouble, outage=outage)
        letter.kind = "trouble"
        letter.channel = next(
            (each.channel for each in person.contacts if each.channel not in (avoiding, PASTE)), letter.channel
        )
        lately = select(Letter.id).filter_by(person_id=person.id, kind=letter.kind, markdown=letter.markdown)
        if not match.session.scalar(lately.where(Letter.created_at > match.now - BETWEEN_TROUBLES)):
            match.session.add(letter)


def subject(match: Match, about: str = "") -> str:
    return f"[{match.campaign.name}] {standing_for(match, None).title}{f': {about}' if about else ''}"


def rules_question(match: Match, person: Person | None) -> Question:
    prompt = prompt_for(match, person)
    return Question(yes=msgspec.to_builtins(prompt.yes), stem=prompt.stem)


def _report(match: Match, reader: Person | None, told: list[Told[Plain]]) -> Report:
    viewer = match.viewer(reader)
    visible = [each for each in told if each.to.includes(viewer)]
    return Report(
        campaign_id=match.campaign.id,
        reader=reader.name if reader else "",
        phase=match.campaign.phase,
        subject=subject(match, "your orders are due" if reader in match.owing else ""),
        markdown=match.sitting.press.render(
            "report.md.j2",
            **facts(match, reader),
            events=[each.event for each in visible],
            rolls=by_label(roll for each in visible for roll in each.rolls),
        ),
        picture=match.sight(reader).picture(),
        question=rules_question(match, reader),
    )


def report(match: Match, reader: Person | None, told: list[Told[Plain]]) -> None:
    match.session.add(kept := _report(match, reader, told))
    if reader:
        match.session.add(_report_letter(match, reader, kept))
    else:
        to_thread(match, _as_sent(match, None, kept), kept.picture)


def preview(match: Match, reviewer: Person, told: list[Told[Plain]]) -> None:
    """A report that waits for RELEASE. It is not kept, since the one that goes out is written then."""
    match.session.add(_report_letter(match, reviewer, _report(match, reviewer, told)))


def latest_report(match: Match, reader: Person | None) -> Report | None:
    """Someone who came after it was written gets the public one."""
    readable = (
        select(Report)
        .filter_by(campaign_id=match.campaign.id)
        .where(Report.reader.in_(["", reader.name if reader else ""]))
    )
    return match.session.scalar(readable.order_by(Report.phase.desc(), Report.reader == "").limit(1))


def report_again(match: Match, person: Person) -> Letter:
    """The latest report. Its dates are those of when it was written, so any that is now true goes above it."""
    kept, campaign = latest_report(match, person), match.campaign
    assert kept, "the campaign has not started"
    letter = _report_letter(match, person, kept)
    viewer = match.viewer(person)  # The note itself must not show that a rival has done something in secret.
    if campaign.in_grace or any(told.to.includes(viewer) for told in match.told_since_the_report()):
        note = match.sitting.press.render("notices/copy.md.j2", **facts(match, person))
        letter.markdown = f"{note.strip()}\n\n{letter.markdown}"
    return letter


def _as_sent(match: Match, reader: Person | None, kept: Report) -> str:
    by_mail = reader is not None and reader.contact().channel == EMAIL
    how = match.sitting.press.render(
        "how_to_reply.md.j2", by_mail=by_mail, private=reader, polled=match.campaign.polled
    )
    return f"{kept.markdown}\n{how}"


def _report_letter(match: Match, person: Person, kept: Report) -> Letter:
    return to_member(
        match,
        person,
        "report",
        markdown=_as_sent(match, person, kept),
        subject=kept.subject,
        picture=kept.picture,
        question=kept.question,
    )


def _subject_and_body(sitting: Sitting, template: str, /, **given: Any) -> tuple[str, str]:
    """For the templates whose first line is their subject."""
    first, _, body = sitting.press.render(template, **given).partition("\n")
    return first.removeprefix("Subject:").strip().replace("\\", ""), body.lstrip("\n")


def compose_notice(match: Match, person: Person, name: str, /, **more: Any) -> Letter:
    """It asks nothing unless it is `_ASKING`."""
    about, markdown = _subject_and_body(match.sitting, f"notices/{name}.md.j2", **facts(match, person), **more)
    question = rules_question(match, person) if name in _ASKING else Question(chat=name == "letter")
    return to_member(
        match,
        person,
        "notice",
        markdown=markdown,
        subject=subject(match, about),
        question=question,
        picture=more.get("picture"),
    )


def notice(match: Match, person: Person, name: str, /, **more: Any) -> None:
    match.session.add(compose_notice(match, person, name, **more))


def welcome(match: Match, person: Person) -> None:
    notice(match, person, "welcome" if match.started else "signup_open")


def about_requests(match: Match, person: Person, events: list[Plain]) -> None:
    """An event that asks something gets a letter to itself, so that a short answer can mean only one thing."""
    asking = [event for event in events if event.get("yes") or event.get("prose")]
    for group in filter(None, [[event for event in events if event not in asking], *([event] for event in asking)]):
        about, markdown = _subject_and_body(
            match.sitting, "notices/request.md.j2", **facts(match, person), events=group
        )
        question = Question(yes=group[0].get("yes"), prose=group[0].get("prose", ""), chat=True)
        heading = f"[{match.campaign.name}] {about}"
        match.session.add(to_member(match, person, "notice", markdown=markdown, subject=heading, question=question))


def notice_with_hold(match: Match, person: Person, name: str) -> Letter:
    """A notice that asks again about any orders that are held."""
    hold = person.latest_hold
    letter = compose_notice(match, person, name, held=match.held(hold) if hold else [])
    if hold:
        letter.question = Question(hold=hold.id)
    match.session.add(letter)
    return letter


def reminder(match: Match, person: Person, name: str) -> None:
    notice_with_hold(match, person, name).kind = name


def to_stranger(
    sitting: Sitting, address: Address, name: str, question: Question, answers: str | None, /, **more: Any
) -> Letter:
    about, markdown = _subject_and_body(sitting, f"strangers/{name}.md.j2", by_mail=address.channel == EMAIL, **more)
    return _letter(
        sitting,
        "answer",
        channel=address.channel,
        stranger=address.id,
        stranger_name=address.name,
        phase=0,
        subject=about,
        markdown=markdown,
        question=question,
        answers=answers,
    )


def answer_stranger(
    sitting: Sitting, address: Address, name: str, question: Question, answers: str | None, /, **more: Any
) -> None:
    queue_answer(sitting, to_stranger(sitting, address, name, question, answers, **more))


def kill_keys(match: Match, person: Person) -> None:
    person.sessions += 1
    match.session.execute(
        update(Letter).where(Letter.person_id == person.id, Letter.key_is_live).values(key_is_live=False)
    )
