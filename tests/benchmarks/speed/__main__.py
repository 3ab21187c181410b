"""Times today's tree by turns with the last release, and prints the worst gap first."""

import argparse
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from tests.benchmarks.speed import turns
from tests.benchmarks.speed.rows import ROWS, Draw

HEADING = f"{'Row':<22}{'Figure':<30}{'Today':>9}{'Against':>9}  {'':<20}{'Ratio':>6}{'Target':>7}{'Gap':>6}"


def parse():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.speed", description=__doc__)
    parser.add_argument("rows", nargs="*", default=["*"], metavar="ROW", help=f"{', '.join(ROWS)}, or a pattern")
    parser.add_argument("--seed", type=int, default=0, help="draws the inputs; report on one that you did not tune on")
    parser.add_argument("--length", type=float, default=1.0, help="scales how long each input is played")
    parser.add_argument("--against", default=turns.RELEASE, metavar="COMMIT", help="default: %(default)s")
    parser.add_argument("--profile", type=Path, metavar="DIR", help="profile today's tree alone, into DIR/ROW.prof")
    options = parser.parse_args()
    if unknown := [pattern for pattern in options.rows if not any(fnmatch(name, pattern) for name in ROWS)]:
        parser.error(f"no row is called {unknown[0]}; there are: {', '.join(ROWS)}")
    if not 0.1 <= options.length <= 100:
        parser.error("--length goes from 0.1 to 100")
    options.rows = [name for name in ROWS if any(fnmatch(name, pattern) for pattern in options.rows)]
    return options


def lines_of(name, row, old, new, commit):
    """Yields each figure's gap and line. A gap above 1 is a miss, and a figure with no target has none."""
    for figure in row.figures:
        today, against = figure.of(new), figure.limit or figure.of(old)
        ratio = today / against if against else 0.0
        gap = ratio / figure.target if figure.target else 0.0
        verdict = f"{figure.target:>7.2f}{gap:>6.2f}{'  MISSED' if gap > 1 else ''}" if figure.target else ""
        peer = row.against.format(commit)
        yield gap, f"{name:<22}{figure.name:<30}{today:>9.2f}{against:>9.2f}  {peer:<20}{ratio:>6.2f}{verdict}"


def main():
    options, lines = parse(), []
    with tempfile.TemporaryDirectory() as folder:
        release = turns.unpack(options.against, Path(folder))
        names = turns.names_in(release), turns.names_in(turns.ROOT)
        print(HEADING)
        for name in options.rows:
            row = ROWS[name]
            jobs = row.jobs(Draw(f"{options.seed}/{name}", options.length, *names))
            if options.profile:
                print(turns.profile(jobs, options.profile.resolve() / f"{name}.prof"))
                continue
            for gap, line in lines_of(name, row, *turns.take_turns(release, jobs), options.against):
                lines.append((gap, line))
                print(line, flush=True)
    if lines and len(options.rows) > 1:
        print("\nWorst gap first", HEADING, *(line for gap, line in sorted(lines, reverse=True) if gap), sep="\n")


if __name__ == "__main__":
    main()
