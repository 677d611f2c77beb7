"""Lengths of time, time zones and deadlines, as a GM writes them."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from orders.fields import NUMBER_WORDS
from orders.misread import Misread
from orders.names import Names

EVENING = time(20)
LONGEST = timedelta(days=366)
DAY = timedelta(days=1)
_SECONDS = {"second": 1, "sec": 1, "minute": 60, "min": 60, "hour": 3600, "hr": 3600, "day": 86400, "week": 604800}
_COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(NUMBER_WORDS) if count}
_LENGTH = re.compile(rf"(?:in |every )?(\d{{1,7}}|{'|'.join(_COUNTS)}) ?({'|'.join(_SECONDS)})s?")
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKLY = re.compile(r"(?:every )?([a-z ,&/]+?)(?: at)?(?: (\d{1,2})(?:[:.](\d\d))? ?([ap]m)?)?")


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def length(text: str) -> timedelta:
    if not (found := _LENGTH.fullmatch(_plain(text))):
        raise ValueError(f'“{text}” is not a length of time such as "10 minutes" or "3 days"')
    seconds = (_COUNTS.get(found[1]) or int(found[1])) * _SECONDS[found[2]]
    if seconds > LONGEST.total_seconds():
        raise ValueError(f"“{text}” is over the limit of a year")
    return timedelta(seconds=seconds)


@cache
def _time_zones() -> Names:
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return Names(
        [*places, "UTC"], {zone.rpartition("/")[2]: zone for zone in places} | {"GMT": "UTC", "Etc/UTC": "UTC"}
    )


def time_zone(typed: str) -> str:
    """The name of a zone, from that name or its city. Abbreviations such as CST mean too many things."""
    if typed == "UTC":
        return typed
    if found := not re.search(r"\d", typed) and _time_zones().exact(typed):
        return found
    meant = next(iter(_time_zones().slips(typed)), None)
    hint = f"Did you mean {meant}?" if meant else "Name a zone or its city, such as Europe/Berlin."
    raise Misread(f"There is no time zone called “{typed}”. {hint}", typed, meant)


@dataclass(frozen=True)
class Every:
    period: timedelta

    def after(self, now: datetime, zone: ZoneInfo) -> datetime:
        """A count of days ends in the local evening, which is never more than four hours early."""
        if self.period % DAY:
            return now + self.period
        return datetime.combine(now.astimezone(zone).date() + self.period, EVENING, zone).astimezone(UTC)


@dataclass(frozen=True)
class Weekly:
    days: tuple[int, ...]
    at: time

    def after(self, now: datetime, zone: ZoneInfo) -> datetime:
        """The first fixed time that leaves at least half of the gap before it."""
        from apscheduler.triggers.cron import CronTrigger  # Slow to import, and most commands never need it.

        names = ",".join(_DAYS[day][:3] for day in self.days)
        trigger = CronTrigger(day_of_week=names, hour=self.at.hour, minute=self.at.minute, timezone=zone)
        start = now
        while True:
            local: datetime = trigger.get_next_fire_time(None, start)
            gap = min((local.weekday() - day) % 7 or 7 for day in self.days) * DAY
            deadline = local.astimezone(UTC)
            if deadline - now >= gap / 2:
                return deadline
            start = deadline + timedelta(hours=2)  # Past the repeat of a time that autumn's change gives twice.


@cache
def rhythm(text: str) -> Every | Weekly:
    if _LENGTH.fullmatch(_plain(text)):
        if not (period := length(text)):
            raise ValueError("a phase must be longer than that")
        return Every(period)
    wrong = ValueError(f'“{text}” is neither a length such as "3 days" nor days and a time such as "Wed, Sun 20:00"')
    if not (found := _WEEKLY.fullmatch(_plain(text))):
        raise wrong
    words = [word for word in re.findall("[a-z]+", found[1]) if word != "and"]
    days = [
        next((n for n, day in enumerate(_DAYS) if len(word) > 2 and f"{day}s".startswith(word)), -1) for word in words
    ]
    hour, minute = int(found[2] or EVENING.hour), int(found[3] or 0)
    if not days or -1 in days or hour > (12 if found[4] else 23) or minute > 59:
        raise wrong
    if found[4]:
        hour = hour % 12 + (12 if found[4] == "pm" else 0)
    return Weekly(tuple(sorted(set(days))), time(hour, minute))


def moment(text: str, now: datetime, zone: ZoneInfo) -> datetime:
    """A time to come: "2 days" from now, "Friday", "14 March 18:00". Raises `ValueError` with the reason."""
    from dateutil import parser  # Likewise slow to import.

    if _LENGTH.fullmatch(plain := _plain(text).removeprefix("to ")):
        return Every(length(plain) or timedelta(seconds=1)).after(now, zone)
    today = now.astimezone(zone).date()
    default = datetime.combine(today + DAY * ("tomorrow" in plain), EVENING)
    words = re.sub(r"\b(?:today|tonight|tomorrow)\b", "", plain).strip() or "20:00"
    if in_utc := re.search(r" (?:utc|gmt)$", words):
        words, zone = words[: in_utc.start()], ZoneInfo("UTC")
    if re.search(r"\b(?!oct|sat|sept|at\b)[a-z]{1,3}t$|\d ?z$|:\d\d ?[+-]", words):
        raise ValueError("Leave out the time zone: times are read in your own, which TIMEZONE sets")
    if words.isdecimal() or words.startswith("+"):
        raise ValueError(f"“{text}” could mean several things; give a day and time, or a length from now")
    try:
        iso = re.match(r"\d{4}-", words)
        readings = {parser.parse(words, default=default, dayfirst=first and not iso) for first in (True, False)}
    except (ValueError, OverflowError):
        raise ValueError(f"“{text}” is not a time that I can read") from None
    if len(readings) > 1:
        raise ValueError(f"“{text}” could be day/month or month/day; spell out the month")
    when = readings.pop().replace(tzinfo=zone)
    if when <= now and any(words.startswith(day[:3]) for day in _DAYS) and when.date() == today:
        when += 7 * DAY
    if not now < when <= now + LONGEST:
        raise ValueError(f"“{text}” is {when:%d %B %Y, %H:%M}, which is not within the year to come")
    return when.astimezone(UTC)
