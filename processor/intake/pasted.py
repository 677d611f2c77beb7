"""The writer's own words in a forum post or a pasted private message, whether it is Markdown or BBCode."""

import re

from processor.intake.quotes import Written, unquote, within_limits

_QUOTE = re.compile(
    r"\[(/?)(?:quote|blockquote)\b(?:\"[^\"\n]{0,200}\"|[^\[\]]){0,300}+\]|<(/?)blockquote\b[^<>]{0,300}>", re.I
)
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
# A quote as it is copied from a page. Only XenForo shows where one ends.
_SHOWN_QUOTE = re.compile(
    r"^(?:.{1,60} (?:said|wrote):(?: ?↑.*)?|QUOTE(?: \(.*\))?)$(?s:.*?)(?:^Click to expand\W*$|\Z)", re.M
)
_EXAMPLE = re.compile(r"^[ \t]*```(?s:.{0,4000}?)```|^[ \t]*[\"“'‘`].*", re.M)
_UNDER_A_QUOTE = re.compile(r"^( {0,3}>.*\S.*\n)((?:(?!\s*$|\s*(?:>|[-*+] |1[.)] |#+ |```)).+\n?)+)", re.M)


def _without_quotes(text: str) -> tuple[str, bool]:
    """A quote that is never closed runs to the end."""
    kept, depth, at = [], 0, 0
    for tag in _QUOTE.finditer(text):
        kept.append(text[at : tag.start()] if depth == 0 else "")
        depth, at = max(0, depth + (-1 if tag[1] or tag[2] else 1)), tag.end()
    return "\n\n".join([*filter(None, kept), text[at:] if depth == 0 else ""]), at > 0


def _without_tags(text: str) -> str:
    text = _LINK.sub(lambda link: link[1] if link[1] == link[2] else f"{link[2]} {link[1]}", _STRUCK.sub("", text))
    text = _STYLE.sub(lambda tag: tag[0] if _ITEM.fullmatch(tag[0]) else "", _NEW_LINE.sub("\n", text))
    return _MENTION.sub("", _FENCE.sub("", re.sub(r"\n{2,3}- ", "\n- ", _ITEM.sub("\n- ", text))))


def written(text: str) -> Written:
    """For `submit`, which may be given a mail, a private message's source, or a copy of the page that shows it."""
    text, quoted = _without_quotes("\n".join(text.splitlines()))
    own = unquote(_HEADERS.sub("", _without_tags(text)))
    text, shown = _SHOWN_QUOTE.subn("", own.text)
    return Written(text, own.left_out | ({"quote"} if quoted or shown else set()))


def post(text: str, *, lazy_quotes: bool, public: bool) -> Written:
    """A post has no signature, and marks its quotes. With `lazy_quotes`, a line right under one is part of it.

    In public, a line in code or in quotation marks is someone's example.
    """
    text, quoted = _without_quotes("\n".join(within_limits(text).splitlines()))
    text = _UNDER_A_QUOTE.sub(r"\1", text) if lazy_quotes else text
    text = _EXAMPLE.sub(lambda example: "" if "`" in example[0][:4] else f"… {example[0]}", text) if public else text
    text, marked = re.subn(r"(?m)^ {0,3}>.*", "", re.split(r"(?m)^END$", _without_tags(text))[0])
    return Written(text.rstrip(), frozenset({"quote"} if quoted or marked else ()))
