"""The view for the table: each unit's card with its tick boxes, who has activated, the round, and the opponent."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from listbuilder.formats.toml_reader import read_toml
from listbuilder.messages import Message, Wording
from listbuilder.problems import FileError
from listbuilder.validator import Fielded, Report
from listbuilder.views.card import Card, Paragraph, TickBoxes, unit_card
from listbuilder.views.card.building import sorted_by_category, units_by_force
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.summary import gauge_views
from listbuilder.web.cards import blocks, card_head
from listbuilder.web.colours import colour_of, game_colour
from listbuilder.web.dialogs import Values, confirm, show_form
from listbuilder.web.elements import Child, Element, Handler, el, flag
from listbuilder.web.game_in_progress import OPPOSING, OWN, GameInProgress, GameState, unit_names
from listbuilder.web.icons import icon
from listbuilder.web.screens import starting
from listbuilder.web.screens.navigation import list_screen
from listbuilder.web.screens.other_lists import ask_for_other_list, checked_like
from listbuilder.web.tab import Screen, Tab
from listbuilder.web.verdicts import gauge_element, verdict_badge
from listbuilder.web.widgets import UNDO, button, control, icon_button, note, page, paged, section

_MOST_COPIES = 50  # Further copies of a unit are not tracked.
_MOST_BOXES = 300  # This bounds one track on one card.
_CARDS_AT_ONCE = 40
_NEW_GAME = Message("New game")


class _GameScreen:
    def __init__(self, tab: Tab, key: str) -> None:
        self.tab, self.key = tab, key
        self.opened = tab.open(key)
        self.state = self.stored().state
        self.opponent = _checked(self.state.opponent, self.opened.report) if self.state.opponent else None

    def stored(self) -> GameInProgress:
        """Each change starts from what is stored now, so that it keeps what another tab has ticked."""
        return GameInProgress(self.tab.library.store, self.key)

    def toggle(self, selector: str, part: str, name: str, *children: Child, label: Wording | None = None) -> Element:
        is_set = name in getattr(self.state, part)
        return control(
            selector,
            lambda: self.stored().mark(part, name, not is_set),
            children,
            aria_pressed=flag(is_set),
            aria_label=label,
        )

    def left(self, report: Report, side: str) -> Message:
        copies = {f"{name}/{n}" for unit, name in unit_names(report.units, side).items() for n in _copies(unit)}
        standing = copies - self.state.out
        # Translators: how many of the units that are still in the game have yet to activate in this round.
        return Message("{left} of {count} to activate", left=len(standing - self.state.activated), count=len(standing))


class _ShownSide:
    name = OWN  # The tab shows this side's units.


def play_screen(tab: Tab, parts: Sequence[str]) -> Screen:
    game, side = _GameScreen(tab, parts[0] if parts else ""), tab.state(_ShownSide)
    report, opponent = game.opened.report, game.opponent

    def switch(name: str, title: Wording, shown: Report | None) -> Element:
        detail = game.left(shown, name) if shown else Message("None yet")
        show = partial(setattr, side, "name", name)
        return control("switch", show, el("b", title), el("span", detail), aria_pressed=flag(side.name == name))

    sides = switch(OWN, Message("My army"), report), switch(OPPOSING, Message("Opponent"), opponent)
    if side.name == OWN:
        body = _deck(game, report, OWN, opponent)
    else:
        body = _opposing_side(game, opponent) if opponent else _no_opponent(game)
    new_game = icon_button(_NEW_GAME, partial(_ask_for_new_game, game), "flag")
    below = el("div.game-bar", _round(game), el("div.switches", sides))
    main = page(f"play {game.key} {side.name}", body, look="broad")
    return list_screen(tab, game.opened, "play", main, [new_game], below)


@lru_cache(maxsize=2)
def _checked(text: str, own: Report) -> Report | None:
    """An opponent who can no longer be read must not keep the player from their own game."""
    try:
        return checked_like(own, read_toml(text.encode(), ""))
    except FileError:
        return None


@lru_cache(maxsize=400)
def _card(report: Report, unit: Fielded) -> Card:
    return unit_card(report, unit)


def _copies(unit: Fielded) -> range:
    """Numbers the copies that take turns. What has no models and no price, such as a stratagem, takes none."""
    return range(1, min(unit.count, _MOST_COPIES) + 1 if unit.models or unit.line_total else 0)


def _round(game: _GameScreen) -> Element:
    before = game.state

    def undo() -> None:
        game.stored().change(round=before.round, activated=before.activated)

    def advance() -> None:
        game.stored().change(round=before.round + 1, activated=frozenset())
        game.tab.say(Message("Round {number}", number=before.round + 1), UNDO, undo)

    def go_back() -> None:
        game.stored().change(round=before.round - 1)

    return el(
        "div.round",
        icon_button(Message("Previous round"), go_back if before.round > 1 else None, "back"),
        el("p", el("span", Message("Round")), el("b", str(before.round))),
        icon_button(Message("Next round"), advance, "next", "tinted"),
    )


def _deck(game: _GameScreen, report: Report, side: str, enemy: Report | None) -> Child:
    localizer, names = Localizer(report.catalog, report.language), unit_names(report.units, side)
    in_order = [unit for units in units_by_force(report).values() for unit in sorted_by_category(localizer, units)]
    units, more = paged(game.tab, f"play {side}", sorted(in_order, key=lambda unit: not _copies(unit)), _CARDS_AT_ONCE)

    def show_odds(unit: Fielded) -> None:
        from listbuilder.web.screens import odds  # Only the odds need what it imports.

        odds.show_odds(game.tab, report, unit, enemy.units if enemy else ())

    odds_of = show_odds if report.catalog.has_attacks else None
    cards = [_unit(game, _card(report, unit), unit, names[unit], odds_of) for unit in units]
    empty = note(Message("This list has no units yet."), "empty")
    return el(
        "div.side", el("div.deck", cards) if cards else empty, more, css={"--game": game_colour(colour_of(report))}
    )


def _unit(game: _GameScreen, card: Card, unit: Fielded, name: str, odds: Callable[[Fielded], object] | None) -> Element:
    """What the player looks at and ticks stands open. The rules are a tap away."""
    copies = [f"{name}/{number}" for number in _copies(unit)]
    rules = [block for block in card.blocks if isinstance(block, Paragraph) and block.is_rule]
    tracks = [block for block in card.blocks if isinstance(block, TickBoxes)]
    names = ", ".join(rule.lead.removesuffix(":") for rule in rules)
    inside = el(
        "div.card-body",
        blocks(block for block in card.blocks if block not in rules),
        el("details.rules", el("summary", icon("next"), names), el("div", blocks(rules))) if rules else None,
        el("div.tracks", [_track(game, one, f"{name}/{n}") for n, one in enumerate(tracks)]) if tracks else None,
    )
    show_odds: Handler | None = partial(odds, unit) if odds else None
    if not copies:
        return el("article.card", card_head(card), inside, key=name)
    is_out = game.state.out.issuperset(copies)
    look = "is-out" if is_out else "is-done" if (game.state.activated | game.state.out).issuperset(copies) else ""
    turns = el("div.turns", [_turn(game, copies, copy, show_odds) for copy in copies])
    return el(f"article.card.{look}", card_head(card), None if is_out else inside, turns, key=name)


def _turn(game: _GameScreen, copies: Sequence[str], copy: str, show_odds: Handler | None) -> Element:
    tick = el("span.mark", icon("tick"))
    return el(
        "div.turn",
        el("b", copy.rpartition("/")[2]) if len(copies) > 1 else None,
        # Translators: the unit has had its turn in this round.
        game.toggle("toggle", "activated", copy, tick, Message("Activated")),
        # Translators: the unit is destroyed or has left the game. Keep it short.
        game.toggle("toggle.is-loss", "out", copy, el("span.mark", icon("close")), Message("Out")),
        icon_button(Message("Odds"), show_odds, "odds", "tinted") if show_odds and copy == copies[0] else None,
    )


def _track(game: _GameScreen, track: TickBoxes, name: str) -> Element:
    count = min(track.count, _MOST_BOXES)
    copies = min(track.copies, max(1, _MOST_BOXES // max(1, count)))

    def box(copy: int, number: int) -> Element:
        text = track.labels[number - 1] if number <= len(track.labels) else str(number)
        selector = "box.is-marked" if number == track.mark else "box"
        return game.toggle(selector, "ticks", f"{name}/{copy}/{number}", text, label=f"{track.name}: {text}")

    def boxes(copy: int) -> Iterator[Child]:
        for first in range(1, count + 1, max(1, track.per_model)):
            model = [box(copy, number) for number in range(first, min(first + max(1, track.per_model), count + 1))]
            yield el("span.model", model) if track.per_model > 1 else model

    sets = [el("div.boxes", el("b", str(n)) if track.copies > 1 else None, boxes(n)) for n in range(1, copies + 1)]
    mark = el("span", f"{track.mark}: {track.mark_name}") if track.mark else None
    is_cut = (count, copies) != (track.count, track.copies)
    return el(
        "div.track", el("h3", track.name, mark), sets, note(Message("Not all boxes are shown.")) if is_cut else None
    )


def _opposing_side(game: _GameScreen, opponent: Report) -> Child:
    title = " · ".join(filter(None, (opponent.roster.name, opponent.roster.player))) or Message("Opponent")
    change = icon_button(Message("Another opponent"), partial(_ask_for_link, game), "edit")
    verdict = el("div.verdict-bar", verdict_badge(opponent), map(gauge_element, gauge_views(opponent)[:1]))
    summary = el("div.rows.opponent", el("div.pane-title", el("h2", title), change), verdict)
    return [summary, _deck(game, opponent, OPPOSING, game.opened.report)]


def _no_opponent(game: _GameScreen) -> Child:
    pick = partial(ask_for_other_list, game.tab, game.opened.report, lambda _, other: _face(game, other))
    text = Message("Scan your opponent's code, or paste their link, to see their units and your odds against them.")
    paste = button(Message("Paste their list"), partial(_ask_for_link, game), "paste", "primary")
    return section(
        Message("Opponent"),
        note(text, "empty"),
        el("div.buttons", paste, button(Message("One of my lists"), pick, "list")),
    )


def _ask_for_link(game: _GameScreen) -> None:
    tab, report = game.tab, game.opened.report

    def take(values: Values) -> None:
        _face(game, checked_like(report, starting.read_pasted(tab, values["text"], report.catalog)))

    show_form(tab, starting.paste_form(tab, Message("Paste their list")), take, label=Message("Open it"))


def _face(game: _GameScreen, opponent: Report) -> None:
    game.tab.close_dialog()
    game.stored().face(opponent)


def _ask_for_new_game(game: _GameScreen) -> None:
    text = Message("The round, all ticks and the opponent will be cleared. The list stays as it is.")
    confirm(game.tab, _NEW_GAME, text, _NEW_GAME, lambda: game.stored().change(**vars(GameState())))
