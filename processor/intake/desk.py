"""One message, from its text to its receipt."""

import dataclasses
from collections import defaultdict
from itertools import islice

from engine.adjusting import Adjust
from engine.protocol import Act
from engine.requests.orders import Reply, Request, Story
from orders import players, staff
from orders.fields import LONGEST_TEXT
from orders.order import Kind, Order, Timing, has_free_text
from orders.players import Pass, Yes
from orders.reader import read
from orders.reading import Entry, Refusal
from orders.wording import excerpt
from processor.intake import filing, moving, player_orders, requests, seats, signup, staff_orders
from processor.intake.hearing import read_message, vocabulary
from processor.intake.message import Doubt, Message
from processor.intake.receipt import NOT_STARTED, Receipt, Refused, require_play
from processor.reports.facts import prompt_for
from processor.turns import phases
from processor.turns.match import Match

MOST_ORDERS = 200
MOST_TRIES = 10
MOST_OFFERED = 3
STAFF_ONLY = "Only staff can send this."
IN_REVIEW = "The last phase's results are with staff for review. Send this again when your report has come."
# The orders whose answers can give no result away.
_DURING_A_REVIEW = (
    *(players.Status, players.Rules, players.Help, players.Resend, players.Say, players.Tell, players.Timezone),
    *(players.Email, players.NewKey, players.Join, players.Away, players.Back, Yes),
)


def take(match: Match, message: Message) -> Receipt:
    """Carries out what the message says. The caller answers it, and then calls `publish`."""
    match.sender, match.message = message.person, message.id
    return _Desk(match, message).take()


def has_orders(match: Match, message: Message) -> bool:
    reading = read_message(match, message)
    return bool(reading.entries or reading.refusals)


def _last_of_each_slot(entries: list[Entry], receipt: Receipt) -> list[Entry]:
    """The last few sealed orders go through, so that an earlier one stands if a later one is refused."""
    later: dict[str | None, list[Entry]] = defaultdict(list)
    kept = []
    for entry in reversed(entries):
        order, after = entry.order, later[entry.order.slot]
        if order.slot is None or len(after) < (MOST_TRIES if order.timing is Timing.SEALED else 1):
            kept.append(entry)
            after.append(entry)
        elif after[0].order != order:
            receipt.warnings.append(f"Line {after[0].line} replaces line {entry.line}.")
    return kept[::-1]


class _Desk:
    def __init__(self, match: Match, message: Message) -> None:
        self.match = match
        self.message = message
        self.person = message.person
        self.receipt = Receipt()
        self.tray = requests.Tray(match, self.person, self.receipt)
        self.numbered = match.on_file(self.person)  # As the sender last saw them, for CANCEL.
        self.phase = match.campaign.phase
        self.written: list[Order] = []  # The sealed orders that this message would put on file.
        self.entered: list[Order] = []  # Those written in this message, as against confirmed by it.

    def take(self) -> Receipt:
        receipt, reading = self.receipt, read_message(self.match, self.message)
        receipt.unread, receipt.buried = reading.unread, reading.buried
        receipt.found_orders = bool(reading.entries or reading.refusals)
        for refusal in reading.refusals[:MOST_ORDERS]:
            self._refuse(refusal, misread=True)
        entries = _last_of_each_slot(requests.singly(reading.entries), receipt)
        self.written = [entry.order for entry in entries[:MOST_ORDERS] if entry.order.timing is Timing.SEALED]
        for entry in entries[:MOST_ORDERS]:
            receipt.guesses += entry.guesses
            self._consider(entry)
        for entry in entries[MOST_ORDERS : MOST_ORDERS + 1]:
            reason = f"A message may have at most {MOST_ORDERS} orders. This one and those after it were not entered."
            self._refuse(Refusal(entry.line, entry.typed, None, reason))
        receipt.refusals += filter(None, [self.tray.hand_in("" if self.message.private else self._post())])
        receipt.refusals.sort(key=lambda refusal: refusal.line)
        self._finish()
        return receipt

    def _post(self) -> str:
        """A public post is the story of the changes in it."""
        return f"{self.message.link}\n\n{excerpt(self.message.text, LONGEST_TEXT - 500)}".strip()

    def _refuse(self, refusal: Refusal, *, misread: bool = False) -> None:
        """Where no correction is known, it offers the legal orders of that kind or, for a misreading, an example."""
        kind = refusal.kind
        if kind and not self.match.started and _is_the_rules(kind):
            refusal = dataclasses.replace(refusal, reason=NOT_STARTED, fix=None)
        elif kind and kind not in _DURING_A_REVIEW and self.match.hides_results_from(self.person):
            refusal = dataclasses.replace(refusal, reason=IN_REVIEW, fix=None)
        elif kind and kind.staff and not self.person.staff:
            refusal = dataclasses.replace(refusal, kind=None, reason=STAFF_ONLY, fix=None)
        elif kind and refusal.fix is None:
            lines = self._legal(kind)[:MOST_OFFERED] or (kind.examples[:1] if misread else ())
            refusal = dataclasses.replace(refusal, fix="\n".join(lines) or None)
        self.receipt.refusals.append(refusal)

    def _legal(self, kind: Kind) -> list[str]:
        on_file = self.match.on_file(self.person)
        return [
            str(line)
            for line in prompt_for(self.match, self.person).lines
            if type(line) is kind and line not in on_file
            if not (problem := self.match.sight(self.person).check(line, self._others(line))) or problem.warning
        ]

    def _consider(self, entry: Entry, *, confirmed: bool = False) -> None:
        order = entry.order
        try:
            if isinstance(order, Yes):
                self._say_yes(entry)
                return
            doubt = None if confirmed else self._doubt(order)
            warning = self._check(order)
            if doubt:
                self.receipt.held.append(order)
                self.receipt.doubt = self.receipt.doubt or doubt
            else:
                self._obey(entry)
                self.entered += [] if confirmed else [order]
            self.receipt.warnings += filter(None, [warning])
        except Refused as refused:
            self._refuse(Refusal(entry.line, entry.typed, type(order), refused.reason, refused.fix))

    def _doubt(self, order: Order) -> Doubt | None:
        message = self.message
        if order.timing is Timing.QUERY:
            return None
        if message.doubt or self.receipt.buried:
            return message.doubt or "buried"
        if isinstance(order, players.Resign):
            return "final"
        if order.for_phase and self.match.campaign.phase != self.phase:  # This very message closed it.
            return "closed phase"
        if (order.timing is Timing.SEALED or order.for_phase) and message.phase not in (None, self.phase):
            return "closed phase"
        return "out of order" if filing.is_overtaken(message, order) else None

    def _say_yes(self, entry: Entry) -> None:
        match, question = self.match, self.message.question
        if self.message.doubt or not (question.hold or question.yes or question.application or question.move):
            self._ask_again()
            raise Refused("YES counts only as your own direct answer to a question of mine. Spell out the order.")
        if question.application:
            self.receipt.warnings.append(signup.confirm(match.sitting, question.application))
        elif question.move:
            self.receipt.warnings.append(moving.confirm(match.sitting, question, from_new=False))
        elif question.yes:
            self._consider(dataclasses.replace(entry, order=match.language.restore(question.yes)))
        elif held := next((held for held in self.person.holds if held.id == question.hold), None):
            orders = match.held(held)
            self.written += orders
            self.person.holds.remove(held)
            filing.drop_holds(match, self.person, orders, held.arrived_at)
            for order in orders:
                self._consider(Entry(entry.line, str(order), order), confirmed=True)
        else:
            raise Refused("Those orders are no longer held: they were entered or replaced, or their phase has closed.")

    def _ask_again(self) -> None:
        self.receipt.hold = self.person.latest_hold

    def _check(self, order: Order) -> str | None:
        """Raises `Refused`, or returns any warning."""
        match = self.match
        if order.staff and not self.person.staff:
            raise Refused(STAFF_ONLY)
        if self.person.resigned and not (order.staff or order.timing is Timing.QUERY):
            raise Refused("You have resigned.")
        if match.hides_results_from(self.person) and type(order) not in _DURING_A_REVIEW:
            raise Refused(IN_REVIEW)
        if isinstance(order, players.Resign):
            seats.in_play(match, self.person)
        if (order.secret or order.timing is Timing.SEALED) and not self.message.private:
            raise Refused("This order is secret, and was sent where others can read it. Send it privately.")
        if not (_is_the_rules(type(order)) or isinstance(order, Pass)):
            return None
        require_play(match)
        if isinstance(order, Adjust):
            seats.require_no_interest(match, self.person)
        if isinstance(order, Pass):
            if self.person not in match.awaited:
                raise Refused("No order is due from you, so there is nothing to pass.")
            return None
        problem = match.sight(self.person).check(order, self._others(order))
        if problem and not problem.warning:
            raise Refused(problem.reason, problem.fix)
        if isinstance(order, Story | Reply | Request):
            return self._swallowed(order.text)
        return problem.reason if problem else None

    def _swallowed(self, text: str) -> str | None:
        """A change in small letters does not end a text, which its writer may not know."""
        lines = (line for line in text.splitlines()[1:] if self.match.language.opening(line))
        for entry in read(
            "\n".join(islice(lines, MOST_TRIES)), self.match.language, vocabulary(self.match, self.person)
        ).entries:
            order = entry.order
            is_change = order.by_request and not has_free_text(type(order))
            if is_change and not self.match.sight(self.person).check(order, self._others(order)):
                return f"“{entry.typed}” was read as part of the text above it. As an order, it is {order}."
        return None

    def _others(self, order: Order) -> list[Order]:
        """The orders beside this one: in its request, or on file if the rest of the message is entered too."""
        if order.by_request:
            held = [each for each in self.receipt.held if each.by_request and not each.staff]
            return [] if order.staff else [*self.tray.changes, *held]
        earlier = [old for old in self.numbered if not any(filing.replaces(new, old) for new in self.written)]
        kept = [old for old in self.match.on_file(self.person) if old in earlier or old in self.receipt.filed]
        kept += [held for held in self.receipt.held if held.timing is Timing.SEALED]
        return [old for old in kept if not filing.replaces(order, old)]

    def _obey(self, entry: Entry) -> None:
        match, message, receipt, order = self.match, self.message, self.receipt, entry.order
        if message.rehearsal and _could_reveal(order):
            receipt.done.append(order)
            return
        if requests.is_part(order):
            self.tray.add(entry)
            return
        if order.timing is Timing.SEALED:
            if earlier := next((old for old in receipt.filed if filing.replaces(order, old) and old != order), None):
                receipt.warnings.append(f"“{order}” replaces “{earlier}”, earlier in the same message.")
                receipt.filed.remove(earlier)
            if isinstance(order, Pass) and (lost := [old for old in match.on_file(self.person) if old != order]):
                receipt.warnings.append(f"PASS takes back what you had on file: {'; '.join(map(str, lost))}.")
            filing.put(match, message, order)
            receipt.filed.append(order)
            return
        if type(order) in players.KINDS:
            player_orders.obey(match, message, order, receipt, self.numbered)
        elif type(order) in staff.KINDS:
            if waits_for := staff_orders.obey(match, self.person, order):
                receipt.warnings.append(waits_for)
                return
        elif order.timing is Timing.QUERY:
            receipt.answers.append(match.sight(self.person).answer(order))
        elif refusal := phases.step(match, Act(match.viewer(self.person), order)):
            raise Refused(refusal)
        is_only_asked = isinstance(order, players.Email) and not message.rehearsal
        if order.timing is not Timing.QUERY and not is_only_asked:
            receipt.done.append(order)

    def _finish(self) -> None:
        match, message, receipt = self.match, self.message, self.receipt
        if self.entered:
            filing.drop_holds(match, self.person, self.entered, message.arrived_at)
        if receipt.held:
            receipt.hold = filing.hold(match, message, receipt.held)
        elif message.keys_killed or (message.question.hold and not receipt.found_orders):
            self._ask_again()
        if receipt.hold and not receipt.held:
            receipt.held = match.held(receipt.hold)
        if not message.doubt and match.campaign.phase == self.phase:
            stumbled = any(refusal.kind is not Yes for refusal in receipt.refusals)
            match.amend(self.person, heard=True, stumbled=stumbled)


def _could_reveal(order: Order) -> bool:
    """Whether carrying it out might roll a die or show a secret, which a rehearsal must never do."""
    by_the_rules = _is_the_rules(type(order)) and order.timing is Timing.IMMEDIATE and not requests.is_part(order)
    return order.staff or by_the_rules or isinstance(order, players.Agree | players.Resign)


def _is_the_rules(kind: Kind) -> bool:
    return kind not in players.KINDS and kind not in staff.KINDS
