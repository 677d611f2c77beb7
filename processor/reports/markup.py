"""Keeping what people typed as text in Markdown."""

import re

from markupsafe import Markup

_SPECIAL = re.compile(r"[\\`*_\[\]|<]|&(?=#?\w+;)|^[#>~=]|^[+-](?!\d)|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_TICKS = re.compile("`+")


def escape(value: object) -> Markup:
    """Every value that a template prints goes through here, unless it is Markdown already."""
    if isinstance(value, Markup):
        return value
    text = str(value)
    one_line = _SPECIAL.sub(lambda found: "&amp;" if found[0] == "&" else f"\\{found[0]}", " ".join(text.split()))
    return Markup(f"{' ' * text.startswith(' ')}{one_line}{' ' * text.endswith(' ')}")


def fenced(text: object, kind: str) -> Markup:
    """A block that is shown exactly as it is. Its fence is longer than any that the text could close it with."""
    fence = "`" * max(3, 1 + max(map(len, _TICKS.findall(str(text))), default=0))
    return Markup(f"{fence}{kind}\n{text}\n{fence}")


def code(text: object) -> Markup:
    return Markup("`" + " ".join(str(text).replace("`", "'").split()) + "`")
