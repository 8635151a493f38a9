"""Charts the output of `run.sh --scale`: `benches/run.sh --scale | python benches/chart.py OUT`."""

import sys

import numpy as np
from matplotlib.figure import Figure

# A column of the table for each line.
LINES = {
    "textbook loop": (1, "#c0392b"),
    "bare read": (2, "#8a8580"),
    "answer": (3, "#12355b"),
    "answer and route": (4, "#0098a9"),
}


def main() -> None:
    rows = [line.strip("| \n").split("|") for line in sys.stdin]
    table = np.array(rows[2:], float)
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    for name, (column, colour) in LINES.items():
        axes.semilogx(table[:, 0], table[:, column], "o-", color=colour, label=name)
    axes.set(xlabel="cells in a square int32 grid", ylabel="nanoseconds per cell", ylim=(0, None))
    axes.set_title("Cost per cell on one thread (lower is better)", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside lower center", ncols=len(LINES), frameon=False)
    figure.savefig(sys.argv[1], dpi=110)


if __name__ == "__main__":
    main()
