"""How every benchmark ends: its figures, then its verdict as the exit status."""

import sys
from typing import NamedTuple

import numpy as np


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool = True


def p95(values):
    return float(np.percentile(values, 95))


def report(figures):
    print()
    for figure in figures:
        verdict = f" (target: {figure.target}{'' if figure.met else '; MISSED'})" if figure.target else ""
        print(f"{figure.what}: {figure.measured}{verdict}")
    sys.exit(0 if all(figure.met for figure in figures) else 1)
