from rich.segment import Segment
from textual.app import App

from listbuilder.tui.canvas import Canvas


class Words(Canvas):
    def __init__(self, words):
        super().__init__()
        self.words, self.drawn = words, []

    def on_mount(self):
        self.set_line_count(len(self.words))

    def line(self, number):
        self.drawn.append(number)
        return [Segment(self.words[number])]


class Framed(App):
    CSS = "Words { border: round red; padding: 0 1; scrollbar-size-vertical: 0; }"

    def __init__(self, *words):
        super().__init__()
        self.canvas = Words(list(words))

    def compose(self):
        yield self.canvas

    @property
    def lines(self):
        return [strip.text for strip in self.screen._compositor.render_strips()]


async def test_lines_are_fitted_into_the_frame_and_follow_scrolling_and_resizing():
    app = Framed("one", "too long", "three")
    async with app.run_test(size=(9, 4)) as pilot:
        assert app.lines == ["╭───────╮", "│ one   │", "│ too l │", "╰───────╯"]
        app.canvas.scroll_to(y=1, animate=False, force=True)
        await pilot.pause()
        assert app.lines[1:3] == ["│ too l │", "│ three │"]
        await pilot.resize_terminal(12, 6)
        await pilot.pause()
        assert app.lines[1:5] == ["│ one      │", "│ too long │", "│ three    │", "│          │"]


async def test_many_changes_are_drawn_once_and_only_the_changed_line_is_sent(monkeypatch):
    app, sent = Framed("one", "two"), []
    async with app.run_test(size=(9, 4)) as pilot:
        await pilot.pause()
        app.canvas.drawn.clear()
        monkeypatch.setattr(app.canvas, "refresh", lambda *regions, **_: sent.extend(region.y for region in regions))
        for word in ("six", "ten"):
            app.canvas.words[1] = word
            app.canvas.repaint()
        await pilot.pause()
        assert (app.lines[1:3], app.canvas.drawn, sent) == (["│ one   │", "│ ten   │"], [0, 1], [1])
