"""Every role and the night's deeds. Only a view whose owner may see them all may hold this."""

from collections import defaultdict

from narrator.questions import Manner
from narrator.table.narration import Cast
from narrator.table.play.conductor import Conductor
from narrator.table.play.open_ask import OpenAsk
from narrator.table.protocol.views import shapes
from narrator.table.protocol.views.panels import emblem
from narrator.words import Line, Seat


def watches(conductor: Conductor, seat: Seat | None) -> bool:
    backstage = conductor.saved.backstage
    return bool(backstage and seat in backstage.watchers and not conductor.outcome)


def backstage_view(conductor: Conductor, cast: Cast) -> shapes.BackstageView | None:
    if not (backstage := conductor.saved.backstage):
        return None
    seats = [
        shapes.UnmaskedView(
            cast.write(role), emblem(role), list(map(cast.write, backstage.marks.get(seat, ())))
        )
        for seat, role in sorted(backstage.roles.items())
    ]
    picks = _picks(asking, cast) if (asking := conductor.asking) and asking.ask.secret else []
    return shapes.BackstageView(
        seats, cast.maybe(backstage.night), list(map(cast.write, backstage.deeds)), picks
    )


def _picks(asking: OpenAsk, cast: Cast) -> list[str]:
    """Those who agree share a line. Taps that are only there for show are left out."""
    pickers: dict[tuple[str, str], list[Seat]] = defaultdict(list)
    for question in asking.ask.questions:
        ticked = asking.ticked.get(question.id) if question.manner is not Manner.ASIDE else None
        for pick in question.picks:
            if ticked and not pick.for_show and (chosen := ticked.get(pick.name)):
                what = cast.write([pick.labels.get(choice, choice) for choice in chosen])
                what = cast.write(Line("card.note", phase=pick.label, note=what)) if pick.label else what
                pickers[question.name, what].append(question.seat)
    return [
        cast.write(Line("backstage.pick", players=who, chosen=what)) for (_, what), who in pickers.items()
    ]
