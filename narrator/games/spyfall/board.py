"""The locations, the scores and the rounds so far, as every screen shows them."""

from narrator.board import Board, Checklist, Grid, Topic
from narrator.games.spyfall.series import Series
from narrator.words import Line, Seat, Text, sentences


def board(series: Series) -> Board:
    current, out, answers = series.round, sorted(series.gone), _answers(series)
    phase = Line("phase.round", number=current.number)
    if current.ending:
        roles: dict[Seat, Text] = {**current.job_titles, current.spy: Line("board.spy.name")}
        return Board(phase, out=out, roles=roles, panels=[_scores(series), _story(series)], answers=answers)
    locations = Checklist(Line("board.locations", number=current.number), [*current.places.values()])
    badges = {seat: _badges(series, seat) for seat in series.present}
    return Board(phase, out=out, badges=badges, panels=[locations], answers=answers)


def last_board(series: Series) -> Board:
    panels = [_scores(series), _story(series)]
    return Board(Line("phase.end"), out=sorted(series.gone), panels=panels, answers=_answers(series))


def totals(series: Series) -> list[Line]:
    ranking = series.ranking.items()
    return [Line("score.total", players=players, points=points) for points, players in ranking if points]


def _answers(series: Series) -> dict[Topic, Line]:
    answers: dict[Topic, Line] = {"score": sentences(totals(series) or [Line("answer.no_points")])}
    if not (series.round.ending or series.round.accusation):
        answers["turn"] = Line("answer.asks", player=series.speakers[0])
    if series.last_vote:
        answers["last_vote"] = series.last_vote
    return answers


def _badges(series: Series, seat: Seat) -> list[Text]:
    current = series.round
    earned = {
        "points": series.scores[seat] > 0,
        "asks_first": seat == series.speakers[0],
        "has_accused": seat in current.accusers,
        "accused": current.accusation and seat == current.accusation.accused,
    }
    return [Line(f"board.badge.{badge}", points=series.scores[seat]) for badge in earned if earned[badge]]


def _scores(series: Series) -> Grid:
    head = [Line("board.head.points"), Line("board.head.players")]
    return Grid(Line("board.scores"), head, list(series.ranking.items()))


def _story(series: Series) -> Grid:
    head = [Line(f"board.head.{column}") for column in ("round", "location", "spy", "ending")]
    rows = [(each.number, each.place, each.spy, each.told("story")) for each in reversed(series.rounds)]
    return Grid(Line("board.story"), head, rows)
