"""The house rule for how the day puts a player out."""

from narrator import ballot
from narrator.game import Option
from narrator.polls import Plurality
from narrator.words import Line

VERDICT = Option("verdict", ("plurality", "mercy", "majority"))


class Mercy(Plurality):
    """A vote may be for nobody, who wins a tie."""

    offers_nobody = True

    def objection(self, totals: ballot.Counts, votes: int) -> Line | None:
        is_merciful = totals.get(ballot.NOBODY, 0) == max(totals.values(), default=0) > 0
        return Line("verdict.mercy") if is_merciful else None


class Majority(Plurality):
    """It takes more than half of the votes that could be cast, and no tie is broken."""

    def proviso(self, votes: int) -> Line:
        return Line("verdict.it_takes", count=ballot.majority(votes), votes=votes)

    def objection(self, totals: ballot.Counts, votes: int) -> Line | None:
        if 0 < max(totals.values(), default=0) < ballot.majority(votes):
            return Line("verdict.no_majority", count=ballot.majority(votes))
        # Two can pass half only with votes that stood from the start.
        return Line("verdict.level") if ballot.leaders(ballot.by_seat(totals))[1:] else None


RULES = {"plurality": Plurality(), "mercy": Mercy(), "majority": Majority()}
