"""What a player has by holding land: castles, Crowns and sigils."""

from engine.rulesets.throne.book import NO_EVENT, NO_SIGIL, EventCard, Season, Sigil, ThroneBook
from engine.rulesets.throne.state import Realm


def lands(realm: Realm, seat: str) -> list[str]:
    return [place for place, holder in realm.holders.items() if holder == seat]


def is_secure(realm: Realm, seat: str, place: str) -> bool:
    """The player's own, and undisputed."""
    return realm.holders.get(place) == seat and place not in realm.invaders


def has_castle(book: ThroneBook, realm: Realm, place: str) -> bool:
    return place in book.castles or place in realm.built


def castles(book: ThroneBook, realm: Realm, seat: str) -> list[str]:
    return [place for place in (*book.castles, *realm.built) if realm.holders.get(place) == seat]


def worth(book: ThroneBook, castle: str) -> int:
    return book.sigils.get(castle, NO_SIGIL).crowns


def crowns(book: ThroneBook, realm: Realm, seat: str) -> int:
    return sum(worth(book, castle) for castle in castles(book, realm, seat))


def sigils(book: ThroneBook, realm: Realm, seat: str | None) -> dict[str, Sigil]:
    return {castle: sigil for castle, sigil in book.sigils.items() if seat and realm.holders.get(castle) == seat}


def defender_wins_ties(book: ThroneBook, realm: Realm, place: str) -> bool:
    held = sigils(book, realm, realm.holders.get(place))
    return has_castle(book, realm, place) and any(sigil.wins_ties for sigil in held.values())


def season(book: ThroneBook, realm: Realm) -> Season:
    return book.calendar[realm.round - 1]


def event_card(book: ThroneBook, realm: Realm) -> EventCard:
    return book.data.events.get(realm.event or "", NO_EVENT)
