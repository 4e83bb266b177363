"""The day's discussion: against the clock, with none, or once round the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic

from narrator import scenes
from narrator.games.shared.community import Community, P, seats
from narrator.questions import acknowledgements
from narrator.script import Ask, Reply, Script, say
from narrator.words import Line, Seat

DISCUSSION = replace(scenes.DISCUSSION, values=(*scenes.DISCUSSION.values, "no_clock", "round"))
ROUND_SECONDS = 300
SHORTEST_TURN, LONGEST_TURN = 15, 30


class Talk(Generic[P]):
    """One day's. The dead make their guess at any moment of it."""

    def __init__(self, community: Community[P]) -> None:
        self.community = community
        self.kind = community.options[DISCUSSION.name]

    @property
    def seconds(self) -> int | None:
        if self.kind == "no_clock":
            return None
        options = {DISCUSSION.name: "auto" if self.kind == "round" else self.kind}
        return scenes.discussion_seconds(options, len(self.community.living))

    def hold(self) -> Script[None]:
        yield from self.community.begin_talk()
        if self.kind == "round":
            yield from self.go_round()
            return
        living, key = seats(self.community.living), self.community.key("talk")
        if (seconds := self.seconds) is None:
            ready = acknowledgements("talk", living, Line("talk.unhurried"), Line("button.enough_talk"))
            talk = Ask(key, ready, Line("talk.no_clock", talk=Line("day.talk")), skippable=True)
        else:
            talk = scenes.discussion(key, living, Line("day.talk"), seconds)
        yield from self.ask(talk)

    def go_round(self) -> Script[None]:
        """The first word moves on by a player each day."""
        living = self.community.living
        first = (self.community.night - 1) % len(living)
        seconds = min(max(ROUND_SECONDS // len(living) // 5 * 5, SHORTEST_TURN), LONGEST_TURN)
        yield say("talk.round", seconds=seconds)
        for speaker in living[first:] + living[:first]:
            if (
                speaker in self.community.speakers
                and (yield from self.ask(self._turn(speaker.seat, seconds))).way_out
            ):
                break

    def ask(self, talk: Ask) -> Script[Reply]:
        community = self.community
        guesses = community.guesses.questions(self._onlookers(), seats(community.living), community.night)
        reply = yield from community.ask(replace(talk, questions=[*talk.questions, *guesses]))
        community.guesses.note(guesses, reply, community.night)
        return reply

    def _onlookers(self) -> Sequence[Seat]:
        community = self.community
        present = [seat for seat in community.out if community.players[seat] not in community.gone_home]
        return [seat for seat in present if seat not in community.watchers]

    def _turn(self, speaker: Seat, seconds: int) -> Ask:
        return Ask(
            self.community.key(f"turn{speaker + 1}"),
            acknowledgements("turn", [speaker], Line("talk.your_turn"), Line("button.finished")),
            Line("talk.turn", player=speaker),
            seconds=seconds,
            meanwhile=Line("poll.listen", players=[speaker]),
            skippable=True,
            ways_out=["end_talk"],
        )
