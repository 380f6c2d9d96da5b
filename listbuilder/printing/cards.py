"""Keeps the editor's old import working. New code imports it from `listbuilder.views.card`."""

from listbuilder.views.card import unit_card

__all__ = ["unit_card"]
