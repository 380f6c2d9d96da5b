"""Times a list's PDF and an event's booklet, beside a process that prints one word with WeasyPrint."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure, median_times, process

EXAMPLE = Path(__file__).parent.parent / "catalogs/army-men-combat/examples/green-company.toml"
PLAYERS = 64

_ONE_WORD = "import sys, weasyprint; weasyprint.HTML(string='word').write_pdf(sys.argv[1])"


def measure(folder: Path) -> Iterator[Figure]:
    """Yields the time of one PDF, and how the time of a booklet grows with its lists. Files go into `folder`."""

    def export(*lists: Path) -> tuple[object, ...]:
        return sys.executable, "-m", "listbuilder", "export", *lists, "-o", folder / f"printout-{len(lists)}.pdf"

    one_word = process(sys.executable, "-c", _ONE_WORD, folder / "word.pdf")
    one, floor = median_times(process(*export(EXAMPLE)), one_word, rounds=5)
    if not (folder / "printout-1.pdf").exists():
        raise RuntimeError("no PDF was written")
    yield Figure("`export` of a 300-point list as a PDF", one, "one word with WeasyPrint", floor, most_ratio=4)

    lists = [folder / f"player-{number}.toml" for number in range(PLAYERS)]
    for number, path in enumerate(lists):
        # Each has names of its own, so that no work on one list can serve another.
        text = EXAMPLE.read_text(encoding="utf-8").replace('name = "', f'name = "{number} ')
        path.write_text(text, encoding="utf-8")
    few, all_lists, floor = median_times(
        process(*export(*lists[: PLAYERS // 8])), process(*export(*lists)), one_word, rounds=1
    )
    name = f"A booklet of {PLAYERS} such lists, with cards"
    yield Figure(name, all_lists, "one word with WeasyPrint", floor, most_ratio=10)
    yield Figure(name, all_lists, f"a booklet of {PLAYERS // 8}", few, most_ratio=8)
