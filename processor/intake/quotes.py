"""Finding what the sender wrote, among quotes and signatures."""

import re
from dataclasses import dataclass

MOST_BYTES = 256 * 1024
MOST_LINES = 2000
_LONGEST_MARKER = 400  # No marker is looked for further into a line.

_MASTHEAD = re.compile(r"(?:^|\W)Ravenpost \| ", re.I)
_RULE = re.compile(
    r"[-_=*]{2,} ?(?:\w+ ){0,3}?(?:original|origine|ursprüngliche|oorspronkelijk|forwarded|weitergeleitete|transféré"
    r"|reenviado|reply message|ursprungligt|исходное|原始|元の).{0,40}[-_=*]{2,}$|begin forwarded message:",
    re.I,
)
_HEADER = re.compile(r"\*{0,2}([^\W\d_][\w.-]{0,14}(?: \w{1,12})?) ?\*{0,2}[:：]\*{0,2} ?(.*)")
_DATED = re.compile(r"\d[:.h]\d\d|\b(?:19|20)\d\d")
_DIVIDER = re.compile(r"[-_=]{5,}$")
_FOOTER = re.compile(
    r"(?:sent (?:from|with|via|using)|get outlook|von meinem .{1,30} gesendet|gesendet (?:von|mit)|envoyé (?:de|depuis)"
    r"|enviado (?:desde|do|de)|inviato da|verzonden (?:vanaf|met)|verstuurd vanaf|skickat från|sendt fra|wysłane z"
    r"|отправлено (?:с|из)|iphoneから送信|发自我的)(?!\w).{0,60}$",
    re.I,
)
_DEVICE = re.compile(r"\bmy\b|mail|outlook|phone|ipad|android|galaxy|samsung|mobile|^(?!sent)", re.I)
_END = re.compile(r"[*_]*end[.!*_]*$", re.I)


class TooMuch(Exception):
    """A message is over a limit, which the exception's text names."""


@dataclass(frozen=True)
class Written:
    text: str
    left_out: frozenset[str]


def masthead(title: str) -> str:
    """The line that begins every letter, by which a quote of it is known however it is marked."""
    return f"Ravenpost | {title}"


def _opens_header_block(lines: list[str], at: int) -> bool:
    """From, Sent and To, in whatever language: labelled lines in a row, the first naming a sender and one a date."""
    first = _HEADER.match(lines[at])
    if not first or not (
        "@" in first[2] or "ravenpost" in first[2].lower() or first[1].lower() in ("from", "von", "de")
    ):
        return False
    labelled = [found for line in lines[at + 1 : at + 7] if (found := _HEADER.match(line))]
    follows = any(_HEADER.match(line) for line in lines[at + 1 : at + 3])
    return follows and len(labelled) >= 2 and any(_DATED.search(found[2]) for found in labelled)


def _drop_attribution(kept: list[str]) -> None:
    """Takes "On Saturday, Ravenpost wrote:", which may be wrapped, off the end of the text above a quote."""
    while kept and (not kept[-1].strip() or _DIVIDER.match(kept[-1].strip())):
        kept.pop()
    if not kept or not kept[-1].rstrip().endswith((":", "：")):
        return
    for start in (-1, -2):
        lines = kept[start:]
        if _DATED.search(lines[0][:_LONGEST_MARKER]) or (start == -1 and "ravenpost" in lines[0].lower()):
            if start == -1 or "@" in "".join(lines) or len(lines[1].split()) == 1:
                del kept[start:]
            return


def unquote(text: str) -> Written:
    """Text above, below or between marked quotes is kept. An unmarked quote, like a signature, runs to the end."""
    raw = text.replace("\ufeff", "").splitlines()
    lines = [" ".join(line[:_LONGEST_MARKER].split()) for line in raw]
    kept: list[str] = []
    left_out: set[str] = set()
    written = 0
    for at, line in enumerate(lines):
        if line.startswith(">"):
            if not (at and lines[at - 1].startswith(">")):
                _drop_attribution(kept)
                kept.append("")
            left_out.add("quote")
        elif _MASTHEAD.search(line) or _RULE.match(line) or _opens_header_block(lines, at):
            _drop_attribution(kept)
            left_out.add("quote")
            break
        elif line == "--" or _END.match(line) or (_FOOTER.match(line) and _DEVICE.search(line)):
            left_out.add("signature")
            break
        else:
            kept.append(raw[at])
            if (written := written + bool(line)) > MOST_LINES:
                break
    return Written(within_limits("\n".join(kept).rstrip()), frozenset(left_out))


def within_limits(text: str) -> str:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise TooMuch("256 KB of text, not counting quotes")
    if sum(1 for line in text.splitlines() if line.strip()) > MOST_LINES:
        raise TooMuch(f"{MOST_LINES:,} lines of text, not counting quotes")
    return text
