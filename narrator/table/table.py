"""The table: an evening of games. It has one writer, and time passes only in `tick`."""

import logging
import random
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from narrator.game import Feature, Game, is_gentle
from narrator.refusal import Refusal
from narrator.script import INTRODUCTION
from narrator.table.clock import Clock
from narrator.table.narration import Cast, Narration, stock_lines
from narrator.table.play.conductor import Company, Conductor
from narrator.table.play.tally import SpokenTally
from narrator.table.room import Listening, Name, Room
from narrator.table.seating.guests import MOST_SEATS, Guest
from narrator.table.seating.hand_over import HandOver
from narrator.table.seating.lobby import Lobby
from narrator.table.seating.network import Invitation
from narrator.table.storage.journal import Journal, StorageTrouble, Unusable
from narrator.table.storage.saved_game import Dealt, SavedGame
from narrator.table.storage.store import Store
from narrator.words import Line, Seat, Takes

log = logging.getLogger(__name__)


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
        self.games = games
        self.room = room
        self.invitation = invitation
        self.evening = store.evening()
        self.clock = Clock()
        self.conductor: Conductor | None = None
        self.paused = False
        self.has_seen_a_phone = False
        self.notice = " ".join(store.troubles) or None
        self.undo_offer: Line | None = None
        self.hand_over: HandOver | None = None
        self.narration = Narration(room, self.clock, self.cast, Takes(rng.randrange(12)))
        self._rng = rng
        self._paused_before_undo = False
        self._shaken = False
        """Something failed midway, so only the journal can be trusted."""
        room.tune(self.evening.tuning)
        if self.evening.journal:
            self._find_unfinished(self.evening.journal)
        if store.is_from_another_evening and not self.conductor:
            self.evening = self.evening.next_time()

    # Who and what is at the table

    @property
    def lobby(self) -> Lobby:
        return Lobby(self.evening, self.games)

    @property
    def game(self) -> type[Game]:
        return type(self.conductor.saved.game) if self.conductor else self.lobby.game

    @property
    def is_playing(self) -> bool:
        return self.conductor is not None and not self.conductor.outcome

    @property
    def players(self) -> list[Guest]:
        """In seat order."""
        if not self.conductor:
            return self.evening.guests.seated
        by_id = {guest.id: guest for guest in self.evening.guests.everyone}
        return [by_id[each] for each in self.conductor.saved.dealt.guests]

    @property
    def names(self) -> tuple[Name, ...]:
        return tuple(
            Name(number, each.name, each.alias or None) for number, each in enumerate(self.players, 1)
        )

    @property
    def tally(self) -> SpokenTally | None:
        return self.conductor.asking.tally if self.conductor and self.conductor.asking else None

    def forbids(self, feature: Feature) -> str | None:
        """Why the game on the table cannot have this, if it cannot."""
        return self.game.forbids(self.conductor.saved.game.options, feature) if self.conductor else None

    def seat_of(self, guest_id: str | None) -> Seat | None:
        order = self.conductor.saved.dealt.guests if self.conductor else [each.id for each in self.players]
        return Seat(order.index(guest_id)) if guest_id in order else None

    def cast(self) -> Cast:
        players = self.players
        options = self.conductor.saved.game.options if self.conductor else self.lobby.choices.options
        return Cast(
            self.game.words(gentle=is_gentle(options)),
            [each.name for each in players],
            [each.pronounced for each in players],
        )

    def listening(self) -> Listening:
        if not (tally := self.tally) or self.paused:
            return Listening()
        names = tuple(self.names[seat] for seat in tally.tally.candidates if isinstance(seat, Seat))
        return Listening(tally.expecting, names, tally.tally.votes)

    # Time

    def tick(self, seconds: float) -> None:
        self.clock.now += seconds
        if self.conductor and not self._shaken:
            with suppress(Refusal), self.safely():  # which pauses the game and puts up a notice
                self.conductor.tick(self.paused)
                self._keep_score(self.conductor)
        else:
            self.narration.tick(self.paused)
        if self.hand_over:
            self.hand_over.tick()
        self.room.listen(self.listening())
        self.room.set_night(bool(self.conductor and self.conductor.saved.board.night and not self.paused))

    def _keep_score(self, conductor: Conductor) -> None:
        """Worked out afresh, so that an undo takes a result back too."""
        game = conductor.saved.journal.path.stem
        for seat, guest in enumerate(self.players):
            if conductor.outcome:
                guest.results[game] = seat in conductor.outcome.winners
            else:
                guest.results.pop(game, None)

    @contextmanager
    def safely(self) -> Iterator[None]:
        """Save what changes inside. A failure pauses the game, and is reported without any secret."""
        try:
            yield
            self.evening.guests.forget_the_gone(self.conductor.saved.dealt.guests if self.conductor else [])
            self.store.save(self.evening)
        except StorageTrouble as trouble:
            raise self._falter(str(trouble)) from None
        except Refusal:
            raise
        except Exception as error:
            # The message or the file's name could give away a role, so only the kind of error is told.
            with suppress(OSError):
                self.store.write_private("last-error.txt", "".join(traceback.format_exception(error)))
            raise self._falter(
                f"Something went wrong ({type(error).__name__}). The game is saved: try Resume. "
                "After the game, last-error.txt in the data folder has the details."
            ) from None

    def _falter(self, notice: str) -> Refusal:
        is_news = notice != self.notice
        if is_news:
            log.error(notice)
        self.evening = self.store.evening()
        if self.conductor and self.conductor.saved.journal.path.stem != self.evening.journal:
            self._put_away()  # the deal itself could not be saved
        self.notice = notice
        self._shaken = self.conductor is not None
        if self.conductor and is_news:
            self.narration.fall_silent()
            self.pause(Line("trouble"))
        return Refusal(notice)

    def pause(self, why: Line) -> None:
        self.paused = self.is_playing
        self.narration.interject(why)

    def resume(self) -> None:
        if self.conductor and self._shaken:
            self._conduct(self.conductor.saved.journal)
        self.paused, self.notice, self.undo_offer = False, None, None
        self.narration.interject(Line("ack.resume"))
        if self.conductor:
            self.conductor.pick_up()

    # One game after another

    def lay(self, game: str | None, bots: int) -> None:
        """Make the lobby as the command line asks. An unfinished game keeps its seats."""
        with self.safely():
            self.evening.game = game or self.evening.game
            guests = self.evening.guests
            if not self.conductor:
                guests.everyone = [guest for guest in guests if not guest.bot]
                for _ in range(min(bots, MOST_SEATS - len(guests.seated))):
                    guests.add_bot()

    def deal(self) -> None:
        players, setup = self.evening.guests.seated, self.lobby.setup
        self.lobby.review()
        deal = setup.deal(len(players), self._rng)
        dealt = Dealt(
            setup.game.name,
            [each.id for each in players],
            [each.name for each in players],
            list(deal.roles),
            list(deal.spare),
            dict(setup.options(len(players))),
            next((seat for seat, each in enumerate(players) if each.id == self.evening.guests.host), 0),
        )
        journal = self.store.new_journal(dealt)
        self.clear()
        self.evening.journal, self.evening.guests.lined_up = journal.path.stem, None
        self.room.check_sound(False)
        conductor = self._conduct(journal)
        people = [each for each in players if not each.bot]
        if people and all(dealt.game in each.introduced_to for each in people):
            conductor.skipped.add(INTRODUCTION)
        self.room.prepare(stock_lines(self.cast().words, absent=setup.game.cards.keys() - deal.deck.keys()))

    def clear(self) -> None:
        """Back to the lobby, with the same seats."""
        if self.conductor and (
            self.conductor.outcome or self.conductor.saved.decision
        ):  # they got past the introduction
            for guest in self.players:
                guest.introduced_to = sorted({*guest.introduced_to, self.game.name})
        self._put_away()
        self.evening.journal = None

    def close(self) -> None:
        self._put_away()
        self.store.close()

    def offer_undo(self) -> None:
        decision = self.conductor.saved.decision if self.conductor else None
        assert decision
        if not self.undo_offer:
            self._paused_before_undo = self.paused
        self.undo_offer = Line(
            "undo.after_secret" if decision.secret_since else "undo.offer", what=decision.name
        )
        self.pause(self.undo_offer)

    def settle_undo(self, yes: bool) -> None:
        if not (self.undo_offer and self.conductor and (decision := self.conductor.saved.decision)):
            raise Refusal("There is no undo to confirm.")
        self.undo_offer = None
        if yes:
            done = Line("undo.done_at_night" if self.conductor.saved.board.eyes_closed else "undo.done")
            self.conductor.saved.journal.append("undo", decision.key)
            self.narration.fall_silent()
            self._conduct(self.conductor.saved.journal)
            self.paused, self.notice = bool(self.hand_over), None
            self.narration.interject(done)
        elif not self._paused_before_undo and not self.hand_over:
            self.resume()

    def _conduct(self, journal: Journal) -> Conductor:
        saved = SavedGame(journal, self.games, self._rng)
        self.conductor = Conductor(saved, self.narration, self.clock, self._company, self._rng)
        self._shaken = False
        cast = self.cast()
        self.conductor.story.extend(cast.write(line) for line in saved.told)
        self.conductor.put_ask()
        return self.conductor

    def _company(self) -> Company:
        players = [(Seat(number), guest) for number, guest in enumerate(self.players)]
        return Company(
            bots={seat for seat, guest in players if guest.bot},
            gone={seat for seat, guest in players if guest.gone},
            host=self.seat_of(self.evening.guests.host),
            can_hear=self.room.status().state == "listening",
            most_on_a_phone=self.evening.guests.most_on_a_phone(self.players),
        )

    def _put_away(self) -> None:
        if self.conductor:
            self.conductor.saved.journal.close()
        self.conductor = self.undo_offer = self.hand_over = self.notice = None
        self.paused = self._shaken = False
        self.narration.fall_silent()
        self.narration.caption = ""

    def _find_unfinished(self, name: str) -> None:
        journal = None
        try:
            conductor = self._conduct(journal := self.store.journal(name))
        except Exception as error:
            if journal:
                journal.close()
            if isinstance(error, StorageTrouble) and not isinstance(error, Unusable):
                self.store.close()
                raise
            self.clear()
            why = str(error) if isinstance(error, Unusable) else f"{name}.sqlite is damaged."
            self.notice = f"The unfinished game cannot go on. {why} The file is kept, and so are the seats."
            return
        if conductor.outcome:
            self.clear()
        else:
            self.pause(Line("unfinished"))
            self.notice = "This game was left unfinished. Resume it, or end it to start another."
