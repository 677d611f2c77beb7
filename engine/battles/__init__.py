"""Battles fought on a tabletop: reported, confirmed or disputed, and left to the dice when they go unplayed."""
