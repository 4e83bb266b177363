"""The story that a game is told as: a setting, and a public trade for each player.

The rules know nothing of it. They say plain lines, and those that have a `[plot.line]` are retold on
their way to the voice. So a plot can neither change a game nor learn one of its secrets.
"""

import random
from collections.abc import Sequence

import msgspec

from narrator.lines.templates import gaps
from narrator.words import Line, Seat, Takes, Text, Words, sentences

MOST_SCENES = 2
"""In one line, however many players it is about."""


class Plot(msgspec.Struct, frozen=True):
    """With no setting, every line stays as it is."""

    setting: str = ""
    trades: Sequence[str] = ()

    def retell(self, line: Line, words: Words) -> Line:
        key = f"plot.line.{line.key}"
        if not self._is_in(words):
            return line
        if key not in words.lines:
            within = {
                gap: self.retell(each, words) for gap, each in line.gaps.items() if isinstance(each, Line)
            }
            return Line(line.key, **line.gaps | within)
        wanted = [gap.name for template in words.lines[key] for gap in gaps(template)]
        return Line(key, **{gap: self._fill(gap, line) for gap in wanted})

    def _is_in(self, words: Words) -> bool:
        """A saved game may be older than the line files."""
        has_trades = all(f"plot.trade.{trade}.name" in words.lines for trade in self.trades)
        return has_trades and f"plot.setting.{self.setting}.opening" in words.lines

    def _fill(self, gap: str, line: Line) -> Text:
        """`{plain}`, a part of the setting, one of the line's own gaps, or a part of its players' trades."""
        whose, _, part = gap.partition(".")
        if gap == "plain":
            return line
        if whose == "setting":
            return Line(f"plot.setting.{self.setting}.{part}")
        text = line.gaps[whose]
        if not part:
            return text
        seats = [each for each in (text if isinstance(text, Sequence) else [text]) if isinstance(each, Seat)]
        name = "name" if part == "titled" else part
        parts = [Line(f"plot.trade.{self.trades[seat]}.{name}") for seat in seats]
        if part == "titled":
            return [Line("plot.titled", player=a, trade=b) for a, b in zip(seats, parts, strict=True)]
        return parts if part == "name" else sentences(parts[:MOST_SCENES])


def next_plot(game: str, words: Words, players: int, takes: Takes) -> Plot:
    """Settings and trades come in turn, as variants do, so none comes again before it must."""

    def take(kind: str) -> tuple[str, int]:
        choices = words.sections(f"plot.{kind}")
        turn = takes.next(Line(f"{game}.plot.{kind}"))
        return choices[turn % len(choices)], turn

    if not (words.sections("plot.setting") and words.sections("plot.trade")):
        return Plot()
    setting, turn = take("setting")
    trades = [take("trade")[0] for _ in range(players)]
    random.Random(turn).shuffle(trades)
    return Plot(setting, trades)
