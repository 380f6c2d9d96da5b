"""Reads the colour that a list chooses for its army."""


def colour_code(typed: str) -> str | None:
    """Returns `#rrggbb` for a colour's English name or its code, as web pages write them, or None for anything else."""
    from tinycss2.color3 import RGBA, parse_color  # Most lists have no colour, and need not wait for this.

    plain = "".join(typed.split())
    colour = parse_color(plain) if plain.removeprefix("#").isalnum() else None
    if not isinstance(colour, RGBA) or colour.alpha != 1:
        return None
    return "#" + bytes(round(255 * part) for part in colour[:3]).hex()
