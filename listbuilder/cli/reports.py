"""One list's report as text."""

import click

from listbuilder.cli.terminal import COLOURS, print_problems, print_table, say, styled
from listbuilder.numbers import show_number
from listbuilder.validator import Gauge, Report


def print_report(report: Report) -> None:
    print_problems(report.problems)
    roster, catalog = report.roster, report.catalog
    title = " by ".join(filter(None, (roster.name or (roster.source.name if roster.source else None), roster.player)))
    click.echo(styled(report.verdict.upper(), COLOURS[report.verdict], bold=True) + styled(f"  {title}", bold=True))
    game = f"{catalog.name.local(report.language)} {catalog.version}".strip()
    say(f"  {game}" + (f", fingerprint {report.fingerprint}" if report.fingerprint else ""))
    print_table([(gauge.label(report.language), gauge.figures(), _margin(gauge)) for gauge in report.gauges], "  ")
    for override in report.overrides:
        say(f"  note: {override}")


def _margin(gauge: Gauge) -> str:
    if gauge.min is not None and gauge.actual < gauge.min:
        return f"{show_number(gauge.min - gauge.actual)} short"
    if gauge.max is None:
        return ""
    left = gauge.max - gauge.actual
    return f"{show_number(left)} left" if left >= 0 else f"{show_number(-left)} over"
