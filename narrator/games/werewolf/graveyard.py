"""Something for the dead to do: each day they name a wolf in private, and are scored at the end."""

from dataclasses import replace

from narrator.board import Grid
from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.village import Village
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import RECAP, Ask, Say, Script
from narrator.words import Line


def with_guesses(village: Village, discussion: Ask) -> Script[None]:
    """Hold the discussion. Dead wolves guess too, or their idle phones would give them away."""
    pick = Pick(seats(village.living))
    guesses = {
        player: Question("guess", player.seat, Line("grave.ask"), [pick], Manner.ASIDE, optional=True)
        for player in village.players
        if not player.alive and player not in village.gone_home
    }
    reply = yield from village.ask(replace(discussion, questions=[*discussion.questions, *guesses.values()]))
    for player, question in guesses.items():
        if (suspect := (reply.to(question) or Answer()).seat()) and not player.is_wolf:
            player.guesses.append(village.players[suspect].is_wolf)


def scores(village: Village) -> list[Grid]:
    rows = [(each.seat, sum(each.guesses), len(each.guesses)) for each in _guessers(village)]
    head = [Line("grave.player"), Line("grave.right"), Line("grave.guesses")]
    return [Grid(Line("grave.title"), head, rows)] if rows else []


def praise(village: Village) -> Script[None]:
    guessers = _guessers(village)
    if guessers and (most := sum(guessers[0].guesses)):
        best = seats(player for player in guessers if sum(player.guesses) == most)
        yield Say(Line("grave.best", players=best, count=most), speech=RECAP)


def _guessers(village: Village) -> list[Player]:
    return sorted((each for each in village.players if each.guesses), key=lambda each: -sum(each.guesses))
