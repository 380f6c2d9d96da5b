"""Which of a selection's figures is its count, its size and its price."""

from collections.abc import Sequence

from listbuilder import limits
from listbuilder.catalog.sizes import in_band
from listbuilder.formats.text.drafts import Draft, Stated
from listbuilder.formats.text.lines import UnclearError
from listbuilder.names import join_words
from listbuilder.numbers import Number

_MOST_READINGS = 4


def sort_figures(draft: Draft) -> None:
    """`draft.node` must tell which sizes it offers."""
    bare: list[Stated] = []
    for stated in draft.figures:
        token = stated.token
        is_sized = bool(bare) or draft.size is not None
        may_be_size = not is_sized and counts_models(draft) and offers(draft, token.value)
        if token.says("points") and token.resource is None:
            raise UnclearError(f'"{token.text}" is not a price in this game', "remove it")
        if token.is_signed and draft.parent and not draft.parent.parent:
            raise UnclearError(f'it is not clear what "{token.text}" adds to {draft.title}', "name what it is for")
        if token.kind == "bare":
            bare.append(stated)
        elif token.kind == "size" or (token.kind in ("by", "square") and may_be_size):
            if token.kind == "by" or token.value != draft.size:
                _set_size(draft, stated, whole(stated, least=0))
        elif token.kind in ("times", "by"):
            _set_count(draft, stated, whole(stated))
        else:
            (draft.loose if token.kind == "number" else draft.prices).append(stated)
    for stated in bare:
        read_bare(draft, stated)


def read_bare(draft: Draft, stated: Stated) -> None:
    """It counts what the name names: whole teams, or models, which may fill several of a fixed size."""
    number = whole(stated)
    if not counts_models(draft):
        _set_count(draft, stated, number)
    elif draft.size is not None:
        if number != draft.size and offers(draft, number) and not offers(draft, draft.size):
            advice = f"round brackets hold a size; write a price as [{draft.size}]"
            raise UnclearError(f"{draft.title} is given two sizes, {number} and {draft.size}", advice, "invalid-size")
        if number != draft.size and offers(draft, number):
            readings = [written(draft, number, draft.size), written(draft, None, number)]
            raise two_readings(f'"{stated.token.text}" could be a count or another size', readings, "invalid-size")
        if draft.size and number > draft.size and number % draft.size:
            _set_size(draft, stated, number)
        if number != draft.size:
            _set_count(draft, stated, number // draft.size if number > draft.size > 0 else number)
    elif (fixed := fixed_size(draft)) and number % fixed == 0:
        if number > fixed:
            _set_count(draft, stated, number // fixed)
    elif not offers(draft, number) and (sizes := [size for size in some_sizes(draft) if size and number % size == 0]):
        readings = [written(draft, number // size, size) for size in reversed(sizes)]
        raise two_readings(f"{draft.title} cannot have {number} models in one unit", readings, "invalid-size")
    else:
        _set_size(draft, stated, number)


def give_line_its_price(drafts: Sequence[Draft]) -> None:
    """A price at the end of a line covers all of it, unless the names on it each have their own."""
    first, last = drafts[0], drafts[-1]
    own = [stated for stated in (*last.prices, *last.loose) if stated.line is last.line]
    price = max(own, key=lambda stated: stated.token.start, default=None)
    if first is last or price is None or price.token.is_signed or price.token.start < last.token.start:
        return
    others = [stated for draft in drafts[:-1] for stated in draft.prices if not stated.token.is_signed]
    others += [stated for draft in drafts[1:-1] for stated in draft.loose]
    others += [stated for stated in first.loose if stated.token.start < first.token.start]
    if len(own) > 1 or not others:
        *earlier, head = [draft for draft in drafts if draft.parent is first.parent]
        is_loose = price in last.loose
        (last.loose if is_loose else last.prices).remove(price)
        (head.loose if is_loose else head.prices).append(price)
        head.shares_price_with = earlier


def counts_models(draft: Draft) -> bool:
    return bool(draft.entry and draft.entry.counts == "models" and draft.node and draft.node.sizes != [(0, 0)])


def offers(draft: Draft, size: Number) -> bool:
    bands = draft.node.sizes if draft.node else ()
    return isinstance(size, int) and size <= limits.COUNT and any(in_band(size, band) for band in bands)


def some_sizes(draft: Draft) -> list[int]:
    """The ends of the ranges that it offers."""
    bands = draft.node.sizes if draft.node else ()
    return list(dict.fromkeys(end for band in bands for end in band if end is not None))


def whole(stated: Stated, least: int = 1) -> int:
    number = stated.token.value
    if not isinstance(number, int) or not least <= number <= limits.COUNT:
        message = f'"{stated.token.text}" is not a whole number from {least} to {limits.COUNT:,}'
        raise UnclearError(message, "correct it, or delete the line")
    return number


def written(draft: Draft, count: Number | None, size: Number | None, price: str = "") -> str:
    """How to write one reading."""
    return f"{f'{count}x ' if count and count != 1 else ''}{draft.title}{'' if size is None else f' ({size})'}{price}"


def two_readings(message: str, readings: Sequence[str], code: str = "unread-line") -> UnclearError:
    shown = list(dict.fromkeys(readings))[:_MOST_READINGS]
    return UnclearError(message, "write " + join_words(f'"{reading}"' for reading in shown), code)


def fixed_size(draft: Draft) -> int | None:
    """Its only size, if a list need not state it."""
    bands = draft.node.sizes if draft.node and draft.entry and draft.entry.size.default else ()
    return bands[0][0] if len(bands) == 1 and bands[0][0] == bands[0][1] else None


def _set_count(draft: Draft, stated: Stated, count: int) -> None:
    if draft.count is not None:
        readings = [written(draft, number, draft.size) for number in (draft.count, count, draft.count * count)]
        raise two_readings(f"{draft.title} is given two counts, {draft.count} and {count}", readings)
    draft.count, draft.spans["count",] = count, stated.line.span(stated.token)


def _set_size(draft: Draft, stated: Stated, size: int) -> None:
    if draft.size is not None:
        readings = [written(draft, draft.count, draft.size), written(draft, draft.count, size)]
        raise two_readings(f"{draft.title} is given two sizes, {draft.size} and {size}", readings, "invalid-size")
    draft.size, draft.spans["size",] = size, stated.line.span(stated.token)
