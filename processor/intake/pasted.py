"""The writer's own words in a forum post or a pasted private message, whether it is Markdown or BBCode."""

import re

from processor.intake.quotes import Written, unquote

_QUOTE = re.compile(r"\[(/?)(?:quote|blockquote)\b[^\[\]]{0,300}\]|<(/?)blockquote\b[^<>]{0,300}>", re.I)
_LINK = re.compile(r"\[url=[\"']?([^\[\]\"']{1,500})[\"']?\]([^\[]{0,500})\[/url\]", re.I)
_ITEM = re.compile(r"\[(?:\*|li)\]\s*", re.I)
_NEW_LINE = re.compile(r"\[(?:br ?/?|hr|/?(?:list|[ou]l|code|pre|div|p|tr|spoiler|details)\b[^\[\]]{0,100})\]", re.I)
_STYLE = re.compile(
    r"\[/?(?:[bius*]|li|colou?r|size|font|url|img|cent(?:er|re)|left|right|justify|align|indent|highlight|span|icode"
    r"|plain|noparse|table|td|user|mention|dohtml)(?:[= :][^\[\]]{0,100})?\]",
    re.I,
)
_STRUCK = re.compile(r"\[(s|strike)\][^\[]{0,2000}\[/\1\]|~~[^~\n]{1,2000}~~", re.I)
_FENCE = re.compile(r"^[ \t]*`{3,}\w*[ \t]*$", re.M)
_MENTION = re.compile(r"^(?:@\S+ said(?: in .*)?:$|(?:@[\w.-]+|<@!?\d+>)[,:]? +)", re.M)
_HEADERS = re.compile(r"\A\s*(?:(?:from|to|sent|date|subject|title|sender|recipients?) ?:.*\n\s*){2,}", re.I)
_UNDER_A_QUOTE = re.compile(r"^( {0,3}>.*\S.*\n)((?:(?!\s*$|\s*(?:>|[-*+] |1[.)] |#+ |```)).+\n?)+)", re.M)


def _without_quotes(text: str) -> tuple[str, bool]:
    """A quote that is never closed runs to the end."""
    kept, depth, at = [], 0, 0
    for tag in _QUOTE.finditer(text):
        kept.append(text[at : tag.start()] if depth == 0 else "")
        depth, at = max(0, depth + (-1 if tag[1] or tag[2] else 1)), tag.end()
    return "\n\n".join([*filter(None, kept), text[at:] if depth == 0 else ""]), at > 0


def written(text: str, *, lazy_quotes: bool = False) -> Written:
    """With `lazy_quotes`, lines right under a quoted one are part of the quote, as most Markdown shows them."""
    text, quoted = _without_quotes("\n".join(text.splitlines()))
    if lazy_quotes:
        text = _UNDER_A_QUOTE.sub(r"\1", text)
    text = _LINK.sub(lambda link: link[1] if link[1] == link[2] else f"{link[2]} {link[1]}", _STRUCK.sub("", text))
    text = _ITEM.sub(
        "\n- ", _STYLE.sub(lambda tag: tag[0] if _ITEM.fullmatch(tag[0]) else "", _NEW_LINE.sub("\n", text))
    )
    own = unquote(_HEADERS.sub("", _MENTION.sub("", _FENCE.sub("", re.sub(r"\n\s*\n- ", "\n- ", text)))))
    return Written(own.text, own.left_out | ({"quote"} if quoted else set()))
