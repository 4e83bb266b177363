"""A game of Spyfall: rounds, until the table has had enough."""

import random
from contextlib import suppress
from pathlib import Path

import msgspec

from narrator import scenes
from narrator.game import OWN_FILE, REMATCH, STYLE, Deal, Deck, Game, Option, Options
from narrator.games.spyfall import advice, dealing, packs, questioning, scoring
from narrator.games.spyfall.asking import FEWEST_PLAYERS, CalledOff, Redealt
from narrator.games.spyfall.series import Earlier, Ending, Series
from narrator.questions import Answer, Question
from narrator.refusal import Refusal
from narrator.script import Outcome, Say, Script, say
from narrator.words import Line, Seat


class Spyfall(Game):
    name = "spyfall"
    scenery = "harbour"
    players = range(FEWEST_PLAYERS, 13)
    line_files = (Path(__file__).with_name("lines.toml"), Path(__file__).with_name("plot.toml"))
    takes_own_file = True
    house_rules = (
        Option("rounds", ("vote", 1, 3, 5, 8)),
        Option("minutes", ("auto", 4, 6, 7, 8, 9, 10, 12)),
        Option("voting", ("phone", "voice"), without_phones="voice"),
        Option("last_guess", (False, True)),
        Option("final_accusations", (False, True)),
        Option("accuser_bonus", (False, True)),
        scoring.NO_VOTES,
        STYLE,
    )

    def __init__(self, deal: Deal, options: Options) -> None:
        super().__init__(deal, options)
        if deal.deck:
            raise Refusal("Spyfall's players have no roles: each round's spy is one of the draws.")
        own = options.get(OWN_FILE)
        pack = packs.standard() if own is None else packs.check(own, OWN_FILE)
        earlier = msgspec.convert(options.get(REMATCH, {}), Earlier)
        self.series = Series(self.seats, deal.host, pack, options, earlier)

    def play(self) -> Script[Outcome]:
        series = self.series
        yield from scenes.introduce(self.words())
        yield from scenes.set_the_scene(self.options, self.seats)
        yield from self._round()
        with suppress(CalledOff):
            while self._can_play_on and (yield from scoring.plays_on(series)):
                yield from self._round()
        if len(series.present) < FEWEST_PLAYERS:
            yield say("leave.too_few")
        outcome = yield from scoring.crown(series)
        yield from scoring.recap(series)
        return outcome

    @property
    def _can_play_on(self) -> bool:
        return len(self.series.present) >= FEWEST_PLAYERS and not self.series.is_finished

    def _round(self) -> Script[None]:
        ending = None
        while not ending:
            try:
                yield from dealing.deal(self.series)
                ending = yield from questioning.play(self.series)
            except Redealt:
                self.series.round.ending = Ending.REDEALT
                yield say("round.redealt")
            except CalledOff:
                yield Say(Line("leave.called_off"), reveals=True)
                ending = Ending.CALLED_OFF
        yield from scoring.settle(self.series, ending)

    def standing(self) -> dict[str, object]:
        series = self.series
        return {
            "alive": series.present,
            "sheriff": None,
            "scores": {seat: series.scores[seat] for seat in self.seats},
            "rounds": [
                {"spy": each.spy, "location": each.location, "ending": each.ending} for each in series.rounds
            ],
        }

    def advise(self, question: Question, rng: random.Random) -> Answer | None:
        return advice.advise(question, self.series, rng)

    def survives_leaving(self, seat: Seat) -> bool:
        return len(self.series.others(seat)) >= FEWEST_PLAYERS

    def for_rematch(self) -> object:
        series = self.series
        return msgspec.to_builtins(Earlier(series.earlier_games + bool(series.played), series.used))

    @classmethod
    def rules_for(cls, deck: Deck) -> list[Option]:
        return [rule for rule in cls.house_rules if rule is not scoring.NO_VOTES]

    @classmethod
    def review(cls, deck: Deck, players: int, options: Options) -> list[Line]:
        return packs.warnings(options)

    @classmethod
    def goal(cls, deck: Deck, options: Options) -> Line:
        return Line("answer.goal")

    @classmethod
    def own_lines(cls) -> dict[str, str | Line]:
        return packs.lines()

    @classmethod
    def read_own_file(cls, filename: str, text: str) -> object:
        return packs.dump(packs.read(filename, text))
