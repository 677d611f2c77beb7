"""A letter's Markdown as a forum takes it: unable to ping or link, and in parts that fit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from processor.reports.markup import escape

MAP = "\x00map\x00"  # Stands for the map, until its address is known. No text can hold it.
BREAK = "\u200b"  # A space of no width, which order lines may keep when they are pasted back.
_SPARE = 200  # Left free in each part, for its footer and the map's address.
_FENCE = re.compile(r"^(`{3,})(\w*)\n(.*?)\n\1$", re.S | re.M)
_IMAGE = re.compile(r"^!\[.*\]\(map\.png\)$", re.M)
_CODE = re.compile(r"(\\.|`[^`]*`)")
_ACTIVE = re.compile(r"@|#(?=\w)|:(?=[/a-z]|[_+-][\w+-]*:)|/(?=/)|\.(?=[^\W\d_]{2})|~(?=~)|\$|(?<!\w)[ur](?=/\w)", re.I)
_ADDRESS = re.compile(r"(https?://[^\s`]{1,280})")
_TOKEN = re.compile(r"`[^`]*`|\\.|\s+|[^\s`\\]{1,80}|.")
_LONGEST_CODE = 300


@dataclass(frozen=True)
class Dialect:
    limit: int
    tables: bool = True
    rules: bool = True  # Whether `---` draws a line.


def inert(text: str) -> str:
    """Breaks up whatever a forum would make a mention, a link, an emoji or a formula of."""
    return _ACTIVE.sub(lambda found: found[0] + BREAK, text)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2  # As a forum counts.


def flattened(table: str) -> str:
    """A table as a list, each cell but the first after its heading."""
    header, _, *rows = ([cell.strip() for cell in re.findall(r"(?:\\.|[^|\\])+", line)] for line in table.splitlines())
    return "\n".join(
        " · ".join(
            [
                f"- {row[0]}",
                *(f"{name}: {cell}" if name else cell for name, cell in zip(header[1:], row[1:], strict=False) if cell),
            ]
        )
        for row in rows
    )


def blocks(markdown: str) -> Iterator[tuple[str, str]]:
    """Each block's kind and text. A fenced one has the kind that its fence names."""
    at = 0
    for fence in [*_FENCE.finditer(markdown), None]:
        for text in filter(None, map(str.strip, markdown[at : fence.start() if fence else None].split("\n\n"))):
            yield "table" if text.startswith("|") else "map" if _IMAGE.fullmatch(text) else "text", text
        if fence:
            yield fence[2] or "typed", fence[3]
            at = fence.end()


def _prose(text: str) -> str:
    pieces = _CODE.split(text.replace("&amp;", "\\&"))
    return "".join(_verbatim(piece) if at % 2 else inert(piece) for at, piece in enumerate(pieces))


def _as_text(line: str) -> str:
    """An address is shown as code, which is no link but can still be copied."""
    pieces = _ADDRESS.split(line.strip())
    return "".join(f"`{piece}`" if at % 2 else escape(piece) for at, piece in enumerate(pieces))


def _verbatim(text: str) -> str:
    """NodeBB looks for mentions even in code."""
    return text.replace("@", f"@{BREAK}")


def _pieces(markdown: str, dialect: Dialect) -> Iterator[tuple[str, list[str], str]]:
    """Each block as what opens it, its lines, and what closes it; so that it can be cut between any two lines."""
    room = dialect.limit - _SPARE
    for kind, text in blocks(markdown.replace("\x00", "")):
        if kind == "map":
            yield "", [MAP], ""
        elif kind == "quoted":
            lines = (piece for line in text.splitlines() for piece in _wrapped(_prose(_as_text(line)), room - 10))
            yield "", [f"> {line}" for line in lines], ""
        elif kind == "table" and dialect.tables:
            header, rule, *rows = _prose(text).splitlines()
            yield f"{header}\n{rule}\n", rows, ""
        elif kind in ("text", "table"):
            prose = _prose(flattened(text) if kind == "table" else text)
            if dialect.rules or text != "---":
                yield "", [piece for line in prose.splitlines() for piece in _wrapped(line, room)], ""
        else:
            safe = _verbatim(text).replace("``", f"`{BREAK}`{BREAK}")
            width = room // 2 - 10
            yield (
                "```\n",
                [line[at : at + width] for line in safe.splitlines() for at in range(0, len(line) or 1, width)],
                "\n```",
            )


def _wrapped(line: str, room: int) -> list[str]:
    """Never within an escape or a piece of code, and never so that what follows would open a block."""
    if _length(line) <= room:
        return [line]
    lines = [""]
    for token in _TOKEN.findall(line):
        inside = token[1:-1]
        chopped = [f"`{inside[at : at + _LONGEST_CODE]}` " for at in range(0, len(inside), _LONGEST_CODE)]
        for piece in chopped if len(token) > _LONGEST_CODE else [token]:
            if _length(lines[-1] + piece) > room:
                lines.append("… ")
            lines[-1] += piece
    return lines


def parts(markdown: str, dialect: Dialect) -> list[str]:
    """Cut between blocks. A block that is too long by itself is cut between its lines, and each piece made whole."""
    room = dialect.limit - _SPARE
    whole: list[str] = []
    for opening, lines, closing in _pieces(markdown, dialect):
        whole += [f"{opening}{text}{closing}" for text in _packed(lines, "\n", room - _length(opening + closing))]
    return _packed(whole, "\n\n", room)


def _packed(pieces: list[str], between: str, room: int) -> list[str]:
    groups: list[list[str]] = []
    used = room + 1
    for piece in pieces:
        size = _length(between + piece)
        if used + size > room + len(between):
            # A heading goes with what it heads.
            carried = groups[-1][-1] if groups and groups[-1][1:] and groups[-1][-1].startswith("#") else ""
            fits = carried and _length(carried) + size <= room
            groups.append([groups[-1].pop()] if fits else [])
            used = _length(between + carried) if fits else 0
        groups[-1].append(piece)
        used += size
    return [between.join(group) for group in groups]
