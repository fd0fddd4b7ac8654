"""The lab's progress bar and tables."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.table import Column, Table

from standoff.cli import flags, output
from standoff.lab import panels, wording
from standoff.lab.reports import AnyReport
from standoff.lab.runner import Progress


@contextmanager
def progress_bar() -> Iterator[Callable[[Progress], None] | None]:
    console = Console(stderr=True)
    if not console.is_terminal:
        yield None
        return
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} games"),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=0, visible=False)
        yield lambda now: bar.update(
            task, description=now.stage, completed=now.done, total=now.total, visible=True
        )


def show(report: AnyReport) -> None:
    """The verdict comes last, where it stays on the screen."""
    console = output.console()
    console.print(panels.headline(report), style="bold")
    about = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for term, fact in panels.facts(report).items():
        about.add_row(term, fact)
    console.print(about)
    for panel in panels.panels(report):
        table = Table(
            Column(panel.title, overflow="fold"),
            *(Column(heading, justify="right", overflow="fold") for heading in panel.headings),
            box=box.SIMPLE_HEAD,
            show_edge=False,
            pad_edge=False,
            collapse_padding=True,
        )
        for line in panel.lines:
            table.add_row(line.name, *line.cells, style="bold" if line.clear else None)
        console.print()
        console.print(table)
        if panel.note:
            console.print(panel.note, style="dim")
    console.print(f"\n{panels.method(report)}", style="dim")
    for part in list(panels.simulations(report).values())[-1:]:
        what, number = next(iter(part.examples.items()))
        console.print(f"To watch any game, such as {wording.EXAMPLES[what].lower()}:", style="dim")
        command = wording.watch_command(part.plan(), number, flags.paths_read)
        console.print(f"  {command}", soft_wrap=True)
    console.print()
    for at, sentence in enumerate(report.verdict):
        console.print(sentence, style=None if at else "bold")
    for warning in report.warnings:
        console.print(f"Warning: {warning}", style="yellow")
