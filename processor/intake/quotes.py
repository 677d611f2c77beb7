"""Finding what the sender wrote, among quotes and signatures."""

import re
from dataclasses import dataclass

MOST_BYTES = 256 * 1024
MOST_LINES = 2000
MOST_LINES_IN_ALL = 1_000_000  # With quotes and attachments: 40 MB of photos is about half as many.
_LONGEST_MARKER = 400  # No marker is looked for further into a line.

_MASTHEAD = re.compile(r"(?:^|\W)Ravenpost \| ", re.I)
_RULE = re.compile(
    r"[-_=*]{2,} ?(?:\w+[ '’]){0,3}?(?:original|origine|ursprüngliche|oorspronkelijk|forwarded|weitergeleitete"
    r"|transféré|reenviado|reply message|ursprungligt|исходное|原始|元の).{0,40}[-_=*]{2,}$|begin forwarded message:",
    re.I,
)
_HEADER = re.compile(r"\*{0,2}([^\W\d_][\w.-]{0,14}(?: \w{1,12})?) ?\*{0,2}[:：]\*{0,2} ?(.*)")
_DATED = re.compile(r"\d[:.h]\d\d|\b(?:19|20)\d\d")
_DIVIDER = re.compile(r"[-_=]{5,}$")
_FOOTER = re.compile(
    r"(?:sent (?:from|with|via|using)|\w+ outlook (?:for|pour|para|für|voor|per)|yahoo mail(?=:)"
    r"|von meinem? .{1,30} gesendet|gesendet (?:von|mit)|envoyé (?:de|depuis|à partir)"
    r"|enviado (?:desde|do|de)|inviato da|verzonden (?:vanaf|met)|verstuurd vanaf|skickat från|sendt fra|wysłane z"
    r"|отправлено (?:с|из)|iphoneから送信|发自我的)(?!\w).{0,60}(?<!:)$",
    re.I,
)
_DEVICE = re.compile(r"\bmy [\w -]{1,20}$|mail|outlook|phone|ipad|android|galaxy|samsung|mobile|^(?!sent)", re.I)
_END = re.compile(r"[*_]*end[.!*_]*$", re.I)
_GLUED = re.compile(r"(?<=[\w.])(?=Sent from my )|(?<=;)(?= ?END\r?$)", re.M)  # Endings that lost their line break.
_SENDER = re.compile("@|ravenpost", re.I)
_MOST_OVERFLOW = 8


class TooMuch(Exception):
    """A message is over a limit, which the exception's text names."""


@dataclass(frozen=True)
class Written:
    text: str
    left_out: frozenset[str]
    # Lines that stand right under a marked quote, each with the line above it.
    under_quotes: tuple[tuple[str, str], ...] = ()

    def without_overflow(self, quoted: str) -> "Written":
        """Drops what was `quoted` but lost its mark when a mail program wrapped the quote's long lines."""
        overflow = {line for above, line in self.under_quotes if f"{above[-20:]} {line}" in quoted}
        text = "\n".join("" if " ".join(line.split()) in overflow else line for line in self.text.splitlines())
        return Written(text, self.left_out) if overflow else self


def masthead(title: str) -> str:
    """The line that begins every letter, by which a quote of it is known however it is marked."""
    return f"Ravenpost | {title}"


def _opens_header_block(lines: list[str], at: int) -> bool:
    """From, Sent and To, in whatever language: labelled lines in a row, the first of them naming a sender."""
    first = _HEADER.match(lines[at])
    if not first or "mail" in first[1].lower() or first[1].split()[0].lower() in ("say", "tell"):
        return False
    labelled = [found for line in lines[at + 1 : at + 7] if (found := _HEADER.match(line))]
    follows = any(_HEADER.match(line) for line in lines[at + 1 : at + 3])
    by_name = first[1].lower() in ("from", "von", "de") and first[2][:1].isalpha()
    from_someone = _SENDER.search(first[2]) or (by_name and any(_DATED.search(found[2]) for found in labelled))
    return bool(from_someone) and follows and len(labelled) >= 2


def _attribution(kept: list[str]) -> list[str]:
    """The lines of "On Saturday, Ravenpost wrote:", which may be wrapped, if the text ends in them."""
    last = [line[:_LONGEST_MARKER] for line in kept[-3:]]
    if not last or not last[-1].rstrip().endswith((":", "：")):
        return []
    for lines in (last[-1:], last[-2:], last):
        if all(map(str.strip, lines)) and _DATED.search(text := " ".join(lines)) and _SENDER.search(text):
            return lines
    return last[-1:] if _DATED.search(last[-1]) or "ravenpost" in last[-1].lower() else []


def _drop_attribution(kept: list[str]) -> None:
    while kept and (not kept[-1].strip() or _DIVIDER.match(kept[-1].strip())):
        kept.pop()
    del kept[len(kept) - len(_attribution(kept)) :]


def _opens_unmarked_quote(lines: list[str], at: int, kept: list[str]) -> bool:
    if _MASTHEAD.search(lines[at]) or _RULE.match(lines[at]) or _opens_header_block(lines, at):
        return True
    above = kept[-4:-1] if kept and not kept[-1].strip() else kept[-3:]
    return "ravenpost <" in " ".join(_attribution(above)).lower()  # We "wrote:", and what follows has no mark.


def unquote(text: str) -> Written:
    """Text above, below or between marked quotes is kept. An unmarked quote, like a signature, runs to the end."""
    raw = _GLUED.sub("\n", text.replace("\ufeff", "")).splitlines()
    count_in_all(len(raw))
    lines = [line and " ".join(line[:_LONGEST_MARKER].split()) for line in raw]
    kept: list[str] = []
    left_out: set[str] = set()
    under_quotes: list[tuple[str, str]] = []
    written, last_quoted = 0, -_MOST_OVERFLOW
    for at, line in enumerate(lines):
        if not line:
            kept.append("")
        elif line.startswith(">"):
            if last_quoted != at - 1:
                _drop_attribution(kept)
                kept.append("")
                left_out.add("quote")
            last_quoted = at
        elif _opens_unmarked_quote(lines, at, kept):
            _drop_attribution(kept)
            left_out.add("quote")
            break
        elif line == "--" or _END.match(line) or (_FOOTER.match(line) and _DEVICE.search(line)):
            left_out |= {"signature", *["dashes"] * (raw[at] == "--")}  # With no space, they may be a scene's break.
            break
        else:
            kept.append(raw[at])
            left_out |= {"inner quote"} if written and last_quoted >= 0 else set()
            if at - last_quoted < _MOST_OVERFLOW and (above := lines[at - 1].lstrip("> ")):
                under_quotes.append((above, line))
            if (written := written + 1) > MOST_LINES:
                break
    return Written(within_limits("\n".join(kept).rstrip()), frozenset(left_out), tuple(under_quotes))


def count_in_all(lines: int) -> None:
    if lines > MOST_LINES_IN_ALL:
        raise TooMuch(f"{MOST_LINES_IN_ALL:,} lines, quotes and attachments included")


def within_limits(text: str) -> str:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise TooMuch("256 KB of text, not counting quotes")
    if sum(1 for line in text.splitlines() if line.strip()) > MOST_LINES:
        raise TooMuch(f"{MOST_LINES:,} lines of text, not counting quotes")
    return text
