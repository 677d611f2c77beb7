"""Laying out a map of single hexes, for templates/map/hexes.svg.j2."""

from processor.reports.maps.zones import layout

__all__ = ["layout"]
