"""Runs every topic, or those named, and prints a Markdown table. Exits with 1 if a target is missed."""

import compileall
import importlib
import os
import sys
import tempfile
from pathlib import Path

TOPICS = ("checking", "text", "printing", "editor", "advice", "odds", "authoring", "web", "battlescribe")


def main() -> int:
    print("| Figure | Measured | Floor | Ratio | Target |\n|---|---|---|---|---|")
    all_met = True
    # An installed package has its bytecode, as the floors' libraries do; a checkout may not.
    compileall.compile_dir(Path(__file__).parent.parent / "listbuilder", quiet=1)
    for topic in sys.argv[1:] or TOPICS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["LISTBUILDER_DATA"] = folder
            for figure in importlib.import_module(f"benchmarks.{topic}").measure(Path(folder)):
                targets = [f"{figure.most_ratio:g}×"] if figure.most_ratio else []
                targets += [f"{figure.most_value:,g} {figure.unit}"] if figure.most_value else []
                cells = (
                    figure.name,
                    f"{_rounded(figure.value)} {figure.unit}",
                    f"{figure.floor_name}: {_rounded(figure.floor)} {figure.unit}" if figure.floor else "",
                    f"{figure.value / figure.floor:.2f}×" if figure.floor else "",
                    ", ".join(targets) + ("" if figure.meets_target else " **missed**"),
                )
                print(f"| {' | '.join(cells)} |", flush=True)
                all_met &= figure.meets_target
    return 0 if all_met else 1


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}"


sys.exit(main())
