"""Drawing a picture on a board. A layer lays it out; templates/map.svg.j2 frames it and gives the legend."""

import io
from functools import lru_cache

import msgspec
import resvg_py
from font_source_serif_pro import font_files_ttf
from PIL import Image

from engine.board.map import Map, board_of
from engine.board.picture import Picture
from processor.reports.maps import hexes, zones
from processor.reports.press import Press

PIXELS_WIDE = 888  # The template's own width. At any other, its hatching is resampled, which doubles the time.
_FONTS = [font_files_ttf[f"SourceSerifPro{face}"] for face in ("", "Bold", "It")]


def _badges(seats: list[str]) -> dict[str, str]:
    """The shortest initials that tell the seats apart, or else their numbers."""
    for size in (1, 2):
        badges = {seat: "".join(filter(str.isalnum, seat))[:size].capitalize() for seat in seats}
        if len(set(badges.values())) == len(seats):
            return badges
    return {seat: str(number) for number, seat in enumerate(seats, 1)}


def svg(press: Press, written: Map, picture: Picture, tappable: bool = False) -> str:
    layer, seats = hexes if picture.hexes else zones, list(picture.seats)
    return press.render(
        "map.svg.j2",
        **layer.layout(board_of(written), picture),
        title=written.title,
        picture=picture,
        seats=seats,
        badges=_badges(seats),
        tappable=tappable,
    )


@lru_cache(maxsize=64)
def _rasterised(drawing: str) -> bytes:
    full_colour = resvg_py.svg_to_bytes(
        drawing, width=PIXELS_WIDE, skip_system_fonts=True, font_files=_FONTS, serif_family="Source Serif Pro"
    )
    small = io.BytesIO()
    Image.open(io.BytesIO(full_colour)).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(small, "PNG")
    return small.getvalue()


@lru_cache(maxsize=64)
def _drawn(press: Press, written: Map, picture: bytes, tappable: bool) -> str:
    return svg(press, written, msgspec.json.decode(picture, type=Picture), tappable)


def drawing(press: Press, of_the_book: Map | None, picture: Picture, *, tappable: bool = False) -> str:
    """Everyone's report of a turn usually has the same map, so it is drawn once."""
    written = picture.map or of_the_book
    assert written
    return _drawn(press, written, msgspec.json.encode(picture), tappable)


def png(press: Press, of_the_book: Map | None, picture: Picture) -> bytes:
    return _rasterised(drawing(press, of_the_book, picture))
