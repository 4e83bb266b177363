"""What the table argues about by day. It is given public facts only."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from narrator.board import Face, Gallery, Grid, Panel
from narrator.words import Line, Seat, Text

MOST_IN_A_VOTE = 4


@dataclass
class Digest:
    out_by_dusk: Sequence[Seat] = ()
    out_by_dawn: Sequence[Seat] | None = None
    """`None` until the night's news has been told."""
    omens: list[Line] = field(default_factory=list)
    """The news that was no death, such as a bear's growl."""
    vote: Gallery | None = None

    def begin_night(self, out: Sequence[Seat]) -> None:
        self.out_by_dusk, self.out_by_dawn, self.omens = out, None, []

    def note_vote(self, title: Line, panel: Panel | None, summary: Line) -> None:
        rows = panel.rows if isinstance(panel, Grid) else ()
        faces = [
            Face(player, voters[0] or "" if voters else "", count)
            for player, count, *voters in rows
            if isinstance(count, int)
        ]
        rest = [Line("digest.others", count=more)] if (more := len(faces[MOST_IN_A_VOTE:])) else []
        self.vote = Gallery(title, faces[:MOST_IN_A_VOTE], rest if faces else [summary])

    def galleries(
        self, out: Sequence[Seat], revealed: Mapping[Seat, Text], unseen: Sequence[Face]
    ) -> list[Gallery]:
        if self.out_by_dawn is None:
            return []
        faces = {seat: Face(seat, revealed.get(seat, "")) for seat in out}
        lost = [faces.pop(seat) for seat in self.out_by_dawn if seat not in self.out_by_dusk]
        galleries = [
            Gallery(
                Line("digest.night"), lost, self.omens[:] if lost else [Line("digest.nobody"), *self.omens]
            ),
            Gallery(Line("digest.also_out" if lost else "digest.out"), list(faces.values())),
            self.vote,
            Gallery(Line("digest.unaccounted"), unseen),
        ]
        return [each for each in galleries if each and (each.faces or each.remarks)]
