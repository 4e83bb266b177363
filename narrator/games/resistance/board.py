"""The missions, the rejections and the votes, as every screen shows them."""

from collections import defaultdict

from narrator.board import Board, Cell, Grid, Panel, Topic, Track
from narrator.games.resistance.campaign import MISSIONS_TO_WIN, MOST_REJECTIONS, Campaign, Proposal
from narrator.games.resistance.dealer import Truth
from narrator.games.resistance.recap import timeline
from narrator.words import Line, Seat, Text, sentences


def board(campaign: Campaign, phase: Line | None = None) -> Board:
    panels: list[Panel] = [_missions(campaign), _rejections(campaign)]
    if campaign.proposals:
        panels.append(_votes(campaign))
    return Board(
        phase or _phase(campaign),
        out=sorted(campaign.gone),
        badges=_badges(campaign),
        panels=panels,
        answers=_answers(campaign),
    )


def last_board(campaign: Campaign, truth: Truth) -> Board:
    head = [Line("end.when"), Line("end.what")]
    story = Grid(Line("end.story"), head, list(timeline(campaign, truth)), timeline=True)
    return Board(
        Line("phase.end"),
        out=sorted(campaign.gone),
        roles={seat: truth.roles[seat].line("name") for seat in campaign.seats},
        panels=[_missions(campaign), story] if story.rows else [_missions(campaign)],
        answers=_answers(campaign),
    )


def _answers(campaign: Campaign) -> dict[Topic, Line]:
    score = [Line("mission.score", successes=campaign.successes, failures=campaign.failures)]
    if campaign.rejections:
        score.append(Line("answer.rejections", count=campaign.rejections))
    answers: dict[Topic, Line] = {"score": sentences(score)}
    if not campaign.is_decided:
        answers["turn"] = Line("answer.leader", leader=campaign.leader)
    if campaign.proposals:
        last = campaign.proposals[-1]
        team = Line("answer.team", leader=last.leader, team=last.team)
        answers["last_vote"] = sentences([team, *last.vote.in_words()])
    return answers


def _phase(campaign: Campaign) -> Line:
    if campaign.successes == MISSIONS_TO_WIN:
        return Line("phase.shot")
    return Line("phase.end") if campaign.is_decided else Line("phase.mission", number=campaign.number)


def _badges(campaign: Campaign) -> dict[Seat, list[Text]]:
    holders = {
        "leader": [] if campaign.is_decided else [campaign.leader],
        "team": campaign.team,
        "lady": [campaign.lady],
        "assassin": [campaign.assassin],
    }
    badges: defaultdict[Seat, list[Text]] = defaultdict(list)
    for badge, seats in holders.items():
        for seat in seats:
            if seat and seat not in campaign.gone:
                badges[seat].append(Line(f"board.badge.{badge}"))
    return badges


def _missions(campaign: Campaign) -> Track:
    cells = [
        Cell(len(played.team), "won" if played.succeeded else "lost", Line("board.fails", count=played.fails))
        for played in campaign.missions
    ]
    for number in range(campaign.number, len(campaign.team_sizes) + 1):
        is_next = number == campaign.number and not campaign.is_decided
        note = Line("board.takes_two") if campaign.fails_needed(number) > 1 else ""
        cells.append(Cell(campaign.team_sizes[number - 1], "current" if is_next else "open", note))
    return Track(Line("board.missions"), cells)


def _rejections(campaign: Campaign) -> Track:
    counts = range(1, MOST_REJECTIONS + 1)
    cells = [Cell(count, "lost" if count <= campaign.rejections else "open") for count in counts]
    return Track(Line("board.rejections"), cells)


def _votes(campaign: Campaign) -> Grid:
    def row(proposal: Proposal) -> list[Text]:
        vote = proposal.vote
        result = Line("board.approved" if vote.approves else "board.rejected", ayes=vote.ayes, noes=vote.noes)
        against = Line("board.by_hands") if vote.was_by_hands else vote.voters(approving=False)
        return [proposal.mission, proposal.leader, proposal.team, result, against]

    head = [Line(f"board.head.{column}") for column in ("mission", "leader", "team", "vote", "against")]
    return Grid(Line("board.votes"), head, [row(proposal) for proposal in reversed(campaign.proposals)])
