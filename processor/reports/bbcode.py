"""A letter's Markdown as BBCode, in the few tags that every board has."""

from typing import Any

import lxml.html

from processor.reports import forum_text, html

_TAGS = {"strong": "b", "em": "i"}


def _text(text: str | None) -> str:
    """Boards have no common way to escape a bracket, so each is parted from what follows it."""
    return (text or "").replace("[", f"[{forum_text.BREAK}")


def _inside(element: Any) -> str:
    inert = forum_text.inert
    return inert(_text(element.text)) + "".join(_element(child) + inert(_text(child.tail)) for child in element)


def _element(element: Any) -> str:
    inside = _inside(element).strip()
    if tag := _TAGS.get(element.tag):
        return f"[{tag}]{inside}[/{tag}]"
    match element.tag:
        case "h1":
            return f"[b][u]{inside}[/u][/b]"
        case "h2" | "h3":
            return f"[b]{inside}[/b]"
        case "code":
            return f"[i]{inside}[/i]"
        case "ul" | "ol":
            return f"[list{'=1' * (element.tag == 'ol')}]\n{inside}\n[/list]"
        case "li":
            return f"[*]{inside}"
        case "hr":
            return "―" * 12
    return inside


def of(markdown: str) -> str:
    """The map is left out: a board takes it as an attachment."""
    done: list[str] = []
    for kind, text in forum_text.blocks(markdown):
        if kind == "map":
            done.append("[i]The map is attached.[/i]")
        elif kind == "quoted":
            done.append(f"[quote]{forum_text.inert(_text(text))}[/quote]")
        elif kind in ("text", "table"):
            page = html.body(forum_text.flattened(text) if kind == "table" else text, "")
            done.append(_inside(lxml.html.fragment_fromstring(page, create_parent=True)).strip())
        else:
            done.append(f"[code]{_text(text)}[/code]")
    return "\n\n".join(done) + "\n"
