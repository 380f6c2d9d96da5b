"""Prints the samples in exports/ again, and makes the README's picture of them. Run it with `make samples`."""

from pathlib import Path

import pypdfium2
from PIL import Image

from listbuilder import check, export, load_catalog, read_list

ROOT = Path(__file__).parent.parent
# Each game has the list that is printed, and the positions on its first page of cards of the two that are shown.
SAMPLES = {
    "army-men-combat": ("green-company", (0, 3)),
    "battlesystem": ("goblin-horde", (2, 4)),
    "mud-and-blood": ("trench-raid", (2, 0)),
}
PIXELS_A_MM = 6
CARD, GRID_CORNER, GAP = (63, 88), (10.5, 16.5), 4  # These are in millimetres, for poker cards on A4.
BACKGROUND = "#e4e2dc"


def page_picture(path: Path, number: int) -> Image.Image:
    return pypdfium2.PdfDocument(path)[number].render(scale=PIXELS_A_MM * 25.4 / 72).to_pil()


def card_picture(page: Image.Image, position: int) -> Image.Image:
    row, column = divmod(position, 3)
    left, top = GRID_CORNER[0] + column * CARD[0], GRID_CORNER[1] + row * CARD[1]
    # A little is trimmed from each side, where the cut marks are.
    box = (left + 0.3, top + 0.3, left + CARD[0] - 0.3, top + CARD[1] - 0.3)
    return page.crop([round(side * PIXELS_A_MM) for side in box])


def main() -> None:
    paths = []
    for game, (name, _) in SAMPLES.items():
        report = check(read_list(ROOT / f"catalogs/{game}/examples/{name}.toml"), load_catalog(game))
        paths.append(export(report, ROOT / f"exports/sample-{game}.pdf", force=True))
    gap, (width, height) = GAP * PIXELS_A_MM, (side * PIXELS_A_MM for side in CARD)
    roster = page_picture(paths[0], 0)
    roster.thumbnail((roster.width, 2 * height + gap), Image.Resampling.LANCZOS)
    picture = Image.new("RGB", (roster.width + 3 * width + 5 * gap, 2 * height + 3 * gap), BACKGROUND)
    picture.paste(roster, (gap, gap))
    for column, (path, (_, positions)) in enumerate(zip(paths, SAMPLES.values(), strict=True)):
        for row, position in enumerate(positions):
            corner = (roster.width + 2 * gap + column * (width + gap), gap + row * (height + gap))
            picture.paste(card_picture(page_picture(path, 1), position), corner)
    picture.save(ROOT / "docs/images/printout.png", optimize=True)


if __name__ == "__main__":
    main()
