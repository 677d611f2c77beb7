"""Carrying out the orders that anyone may send."""

from datetime import timedelta

from engine.events import EVERYONE
from engine.protocol import Delay
from orders import players
from orders.fields import LONGEST_TEXT
from orders.misread import Misread
from orders.order import Order
from orders.wording import count
from processor import schedule
from processor.intake import filing, motions, moving, seats, signup
from processor.intake.message import Message
from processor.intake.receipt import NOT_STARTED, Receipt, Refused
from processor.reports import letters
from processor.reports.rationing import queue_answer
from processor.store.tables import PASTE, Person
from processor.turns import news, phases
from processor.turns.match import Match

LONGEST_EXTENSION = timedelta(days=7)
MOST_LETTERS = 20  # Each is a mail, and a provider sends only so many a day.


def obey(match: Match, message: Message, order: Order, receipt: Receipt, numbered: list[Order]) -> None:
    person = message.person
    match order:
        case players.Map() | players.Resend() if not match.started:
            raise Refused(NOT_STARTED)
        case players.Help(order=str(verb)):
            receipt.help_on.append(match.language.kinds[verb])
        case players.Resend():
            queue_answer(match.sitting, letters.report_again(match, person))
            receipt.shows.add(order.verb)
        case players.Status() | players.Orders() | players.Map() | players.Rules() | players.Help():
            receipt.shows.add(order.verb)
        case players.Wait() | players.Ready():
            if not person.plays or person.name in match.standing.out:
                raise Refused("Only a player who is still in the campaign can send this.")
            if not match.standing.timed:
                raise Refused("There is no deadline to wait for at present.")
            match.amend(person, waiting=isinstance(order, players.Wait))
        case players.Cancel(number=number):
            if (cancelled := filing.by_number(numbered).get(number)) is None:
                raise Refused(
                    f"You have {count(len(numbered), 'order')} on file, and none is number {number}.", "ORDERS"
                )
            filing.remove(match, message, [cancelled])
        case players.Clear():
            filing.remove(match, message, match.on_file(person))
        case players.Say(text=text):
            _say(match, message, text)
        case players.Tell(person=name, text=text):
            if sum(isinstance(done, players.Tell) for done in receipt.done) >= MOST_LETTERS:
                raise Refused(f"One message may send at most {MOST_LETTERS} letters.")
            recipient = match.person_named(name)
            assert recipient
            if recipient.contact().channel == PASTE:
                raise Refused(f"I cannot write to {name}. Send them a private message on the forum.")
            letters.notice(match, recipient, "letter", sender=person.name, text=text)
        case players.Timezone(place=place):
            try:
                person.timezone = schedule.time_zone(place)
            except Misread as misread:
                raise Refused(misread.reason, players.Timezone(misread.meant or "Europe/Berlin")) from None
        case players.Extend(length=length):
            _extend(match, seats.in_play(match, person), length)
        case players.Away(until=until):
            seats.go_away(match, person, until)
        case players.Back():
            seats.come_back(match, person)
        case players.Resign():
            seats.resign(match, person)
        case players.Agree():
            receipt.warnings += filter(None, [motions.agree(match, person)])
        case players.Email():
            receipt.question = moving.ask(match, person, order)
            if not receipt.question:
                receipt.warnings.append(f"I have written to {order.address}. The address changes when it replies YES.")
        case players.NewKey():
            letters.kill_keys(match, person)
            person.holds, person.move = [], None
            if not message.rehearsal:
                receipt.warnings.append("Your earlier keys are dead. Reply to this mail or a later one from now on.")
        case players.Join():
            signup.apply(match.sitting, person.contact(message.channel).as_address, order, message.id)


def _say(match: Match, message: Message, text: str) -> None:
    said = message.person.sheet.said + len(text)
    if match.standing.ending:
        raise Refused("The campaign is over, so there is no next report. TELL still works.")
    if said > LONGEST_TEXT:
        raise Refused(f"One report has room for {LONGEST_TEXT:,} characters from each person.")
    match.amend(message.person, said=said)
    match.announce(news.Said(message.person.name, text))


def _extend(match: Match, person: Person, typed: str) -> None:
    """By no more than the phase was long, or a week."""
    campaign, timers = match.campaign, match.standing.timers
    try:
        more = schedule.length(typed)
    except ValueError as error:
        raise Refused(f"{error}.", players.Extend.examples[0]) from None
    for_battle = not campaign.deadline and timers and person.name in match.standing.at_table
    due = min(timer.at for timer in timers) if for_battle else campaign.deadline
    if match.status != "running" or not due or not more:
        raise Refused("There is no deadline of yours to extend at present.")
    if campaign.extended:
        raise Refused("This phase has been extended once already. Staff can give more time.")
    length = due - campaign.opened_at
    most = min(
        LONGEST_EXTENSION, length if length < schedule.DAY * 0.8 else round(length / schedule.DAY) * schedule.DAY
    )
    if more > most:
        in_words = count(most.days, "day") if most.days else count(most.seconds // 60, "minute")
        raise Refused(f"This phase can be extended by at most {in_words}.", players.Extend(in_words))
    campaign.extended = True
    if for_battle:
        phases.step(match, Delay(more))
    else:
        phases.set_deadline(match, due + more)
    match.announce(news.Extended(person.name, due + more), alert=EVERYONE)
