"""The table joins its rooms. It has one writer, and time passes only in `tick`."""

import random
from collections.abc import Mapping
from contextlib import suppress

from narrator import lines
from narrator.game import Game
from narrator.refusal import Refusal
from narrator.table.clock import Clock
from narrator.table.narration import Narration
from narrator.table.notices import Notices
from narrator.table.play.conductor import Conductor
from narrator.table.play.conversation import Conversation
from narrator.table.play.current_game import CurrentGame
from narrator.table.play.mishaps import Mishaps
from narrator.table.play.start import SpokenStart
from narrator.table.play.undo import Undo
from narrator.table.room import Listening, Room, Tuning
from narrator.table.seating.evening import Evening
from narrator.table.seating.guests import Guest
from narrator.table.seating.hand_over import HandOver
from narrator.table.seating.lobby import Lobby
from narrator.table.seating.network import Invitation
from narrator.table.storage.store import Store
from narrator.words import Takes


class Table:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, type[Game]],
        room: Room,
        invitation: Invitation,
        rng: random.Random,
    ) -> None:
        self.store = store
        self.room = room
        self.invitation = invitation
        self.clock = Clock()
        self.notices = Notices(self.clock)
        self.narration = Narration(
            room,
            self.clock,
            lambda: self.current.cast(),
            Takes(rng.randrange(12), store.evening.takes),
            lambda: self.evening.tuning.pace,
        )
        self.current: CurrentGame = CurrentGame(store, games, room, self.narration, self.notices, rng)
        self.pause = self.current.pause
        self.undo = Undo(self.current, self.narration)
        self.conversation = Conversation(self.current, self.narration)
        self.start = SpokenStart(self.current, self.narration, self.conversation)
        self.hand_over = HandOver(self.narration)
        self.mishaps = Mishaps(store, self.current, self.narration, self.notices)
        self.tune(self.evening.tuning)
        try:
            self.current.find_last_game()
        except Refusal:
            store.close()
            raise

    @property
    def evening(self) -> Evening:
        return self.store.evening

    @property
    def lobby(self) -> Lobby:
        return self.current.lobby()

    @property
    def conductor(self) -> Conductor | None:
        return self.current.conductor

    @property
    def players(self) -> list[Guest]:
        return self.current.players

    @property
    def is_playing(self) -> bool:
        return self.current.is_playing

    @property
    def paused(self) -> bool:
        return self.pause.is_on

    @property
    def listening(self) -> Listening:
        return Listening("confirm") if self.start.announcement else self.current.listening()

    def lay(self, game: str | None, bots: int) -> None:
        """Make the lobby as the command line asks. An unfinished game keeps its seats."""
        with self.mishaps.safely():
            if self.conductor and not self.is_playing and game not in (None, self.current.game.name):
                self.current.clear()
            self.evening.game = game or self.evening.game
            if bots and not self.is_playing:
                self.evening.guests.have_bots(bots)

    def tune(self, tuning: Tuning) -> None:
        self.evening.tuning = tuning
        lines.use(lines.find(tuning.language) or lines.current())
        self.room.tune(tuning)

    def tick(self, seconds: float) -> None:
        self.clock.now += seconds
        with suppress(Refusal), self.mishaps.safely():
            if self.hand_over.guest_id and self.is_playing:
                self.pause.begin()
            self.start.tick()
            self.current.tick()
            self.conversation.tick()
            self.mishaps.tick()
        with self.mishaps.noted():
            self.hand_over.tick(self.evening.guests)
            self.room.listen(self.listening)
            self.room.set_scenery(self.current.game.scenery)
            is_night = self.conductor is not None and self.conductor.saved.board.night
            self.room.set_night(is_night and self.is_playing and not self.paused)

    def close(self) -> None:
        self.current.put_away()
        self.store.close()
