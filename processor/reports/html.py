"""A letter's Markdown as HTML that reads well on a phone."""

import html
import re
import threading
from collections.abc import Callable

import css_inline
import markdown
import nh3
from markupsafe import Markup

from processor.reports.press import Press

MAP = "map.png"  # What a report's Markdown calls its map.
_ORDERS = re.compile(r'<pre><code class="language-orders">(.*?)\n?</code></pre>', re.S)
_BLOCK = re.compile(r'<pre><code class="language-(\w+)">(.*?)\n?</code></pre>', re.S)
_CLEANER = nh3.Cleaner(
    attributes={"a": {"href"}, "img": {"src", "alt"}, "code": {"class"}, "td": {"align"}, "th": {"align"}}
)
_per_thread = threading.local()


def _converter() -> markdown.Markdown:
    if not hasattr(_per_thread, "converter"):
        converter = _per_thread.converter = markdown.Markdown(
            extensions=["tables", "fenced_code", "sane_lists"],
            extension_configs={"tables": {"use_align_attribute": True}},
        )
        converter.ESCAPED_CHARS += ["<", "~", "="]
        converter.preprocessors.deregister("html_block")
        for pattern in ("html", "autolink", "automail"):
            converter.inlinePatterns.deregister(pattern)
    found: markdown.Markdown = _per_thread.converter
    return found.reset()


def body(text: str, map_source: str, link: Callable[[str], str] | None = None) -> Markup:
    """`link` gives the address that a tap on an order line opens."""

    def order_lines(block: re.Match[str]) -> str:
        def line(order: str) -> str:
            shown = f'<a href="{html.escape(link(html.unescape(order)))}">{order}</a>' if link else order
            return f'<div class="order">{shown}</div>'

        return f'<div class="orders">{"".join(map(line, block[1].splitlines()))}</div>'

    def verbatim(block: re.Match[str]) -> str:
        if block[1] == "link":
            return f'<div class="order"><a href="{block[2]}">{block[2]}</a></div>'
        return f'<div class="{block[1]}">{"<br>".join(block[2].splitlines())}</div>'

    clean = _CLEANER.clean(_converter().convert(text)).replace(f'src="{MAP}">', f'src="{html.escape(map_source)}">')
    return Markup(_BLOCK.sub(verbatim, _ORDERS.sub(order_lines, clean)))


def page(press: Press, masthead: str, content: Markup) -> str:
    """Styles are inlined, since many mail programs drop a style sheet."""
    return css_inline.inline(press.render("mail.html.j2", masthead=masthead, content=content))
