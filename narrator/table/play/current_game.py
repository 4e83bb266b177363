"""The game on the table, if there is one: dealing it, finding it again, and clearing it away."""

import random
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from narrator.ballot import NOBODY
from narrator.engine.plot import Plot, next_plot
from narrator.game import REMATCH, SEATS, Deck, Feature, Game, Options, is_gentle, tells_story
from narrator.script import INTRODUCTION
from narrator.table.narration import Cast, Narration, Take
from narrator.table.notices import Notices
from narrator.table.play.conductor import Company, Conductor
from narrator.table.play.floor import OpenFloor
from narrator.table.play.pause import Pause
from narrator.table.play.prompter import Prompter
from narrator.table.play.tally import SpokenTally
from narrator.table.room import Listening, Name, Room
from narrator.table.seating.guests import Guest, most_on_a_phone
from narrator.table.seating.lobby import Lobby
from narrator.table.seating.way import Way
from narrator.table.storage.journal import Damaged, Journal, StorageTrouble, Unusable
from narrator.table.storage.saved_game import Dealt, SavedGame
from narrator.table.storage.store import Store
from narrator.words import Line, Seat


class CurrentGame:
    def __init__(
        self,
        store: Store,
        games: Mapping[str, type[Game]],
        room: Room,
        narration: Narration,
        notices: Notices,
        rng: random.Random,
    ) -> None:
        self.games = games
        self.rng = rng
        self.conductor: Conductor | None = None
        self.pause = Pause(narration)
        self.is_shaken = False
        """Something failed midway, so only the journal can be trusted."""
        self._store = store
        self._room = room
        self._narration = narration
        self._notices = notices

    # Who and what is being played

    @property
    def name(self) -> str | None:
        return self.conductor.saved.name if self.conductor else None

    @property
    def game(self) -> type[Game]:
        return type(self.conductor.saved.game) if self.conductor else self.lobby().game

    @property
    def way(self) -> Way:
        return self.conductor.saved.dealt.way if self.conductor else self.lobby().way

    @property
    def is_narrated(self) -> bool:
        """Whether the game on the table has a human narrator."""
        return isinstance(self.conductor, Prompter)

    @property
    def is_playing(self) -> bool:
        return self.conductor is not None and not self.conductor.outcome

    @property
    def players(self) -> list[Guest]:
        """In seat order."""
        guests = self._store.evening.guests
        return list(map(guests.by_id, self.conductor.saved.dealt.guests)) if self.conductor else guests.seated

    @property
    def names(self) -> tuple[Name, ...]:
        return tuple(Name(n, each.name, each.alias or None) for n, each in enumerate(self.players, 1))

    @property
    def floor(self) -> OpenFloor | None:
        return self.conductor.asking.floor if self.conductor and self.conductor.asking else None

    @property
    def tally(self) -> SpokenTally | None:
        return self.conductor.asking.tally if self.conductor and self.conductor.asking else None

    def lobby(self, game: str | None = None) -> Lobby:
        return Lobby(self._store.evening, self.games, game, has_voice=self._room.can_speak)

    def deck_and_options(self) -> tuple[Deck, Options]:
        """Of the deck, only the roles among the game's `cards` are public."""
        if self.conductor:
            return self.conductor.saved.dealt.deal.deck, self.conductor.saved.game.options
        setup, players = self.lobby().setup, len(self.players)
        return setup.deck(players), setup.options(players)

    def forbids(self, feature: Feature) -> str | None:
        """Why the game on the table cannot have this, if it cannot."""
        return self.game.forbids(self.conductor.saved.game.options, feature) if self.conductor else None

    def seat_of(self, guest_id: str | None) -> Seat | None:
        order = self.conductor.saved.dealt.guests if self.conductor else [each.id for each in self.players]
        return Seat(order.index(guest_id)) if guest_id in order else None

    def cast(self) -> Cast:
        players = self.players
        options = self.conductor.saved.game.options if self.conductor else self.lobby().choices.options
        words = self.game.words(gentle=is_gentle(options)).when(*self.way.wordings)
        plot = self.conductor.saved.dealt.plot if self.conductor else Plot()
        return Cast(words, [each.name for each in players], [each.pronounced for each in players], plot)

    def listening(self) -> Listening:
        if not self.conductor or not self.is_playing or self.is_narrated:
            return Listening()
        if not (tally := self.tally) or self.pause.is_on:
            out = self.conductor.saved.board.out
            names = tuple(name for seat, name in enumerate(self.names) if seat not in out)
            floor = None if self.pause.is_on else self.floor
            return Listening(floor.expecting if floor else "command", names)
        names = tuple(self.names[seat] for seat in tally.tally.candidates if isinstance(seat, Seat))
        taken = 0 if tally.hands_only or tally.asking is None else tally.placed
        return Listening(tally.expecting, names, tally.tally.votes - taken, NOBODY in tally.tally.candidates)

    # Playing it

    def tick(self) -> None:
        is_read_by_a_person = self.is_narrated and not self._store.evening.speaks_for_narrator
        self._narration.is_muted = is_read_by_a_person
        if not self.conductor or self.is_shaken:
            self._narration.tick(self.pause.is_on)
            return
        self.conductor.tick()
        self._keep_score()
        if self.conductor.lacks_a_voice and not self.pause.is_on:
            needed = self.game.needs_voice(self.conductor.saved.game.options)
            self._notices.post(Line("notice.voice_needed" if needed else "notice.voice_lost"))
            self.pause.begin(Line("voice_lost"))

    def resume(self) -> None:
        if self.is_shaken:
            self.reload()
        if self.conductor:
            self.conductor.pick_up()
        self._notices.clear()
        self.pause.end(Line("ack.resume"))

    def reload(self) -> None:
        if self.conductor:
            self._conduct(self.conductor.saved.journal)
            self._notices.clear()

    def shake(self) -> None:
        """After a failure, hold the game that the saved evening names, until it can be reloaded."""
        if self.name != (saved := self._store.evening.journal):
            self.put_away()
            with suppress(StorageTrouble):
                self._reopen(saved)
        self.is_shaken = self.conductor is not None

    # One game after another

    def deal(self, game: str | None = None) -> None:
        """By default the same game again. The last one stays on the table if this one is refused."""
        evening, lobby = self._store.evening, self.lobby(game or self.game.name)
        players, setup = evening.guests.seated, lobby.setup
        lobby.review()
        deal = setup.deal(len(players), self.rng)
        self._keep_for_rematch()
        seats = {each.id: seat for seat, each in enumerate(players)}
        earlier = _with_seats(evening.rematches.get(setup.game.name), seats.get)
        dealt = Dealt(
            setup.game.name,
            [each.id for each in players],
            [each.name for each in players],
            list(deal.roles),
            list(deal.spare),
            {**setup.options(len(players)), **({REMATCH: earlier} if earlier else {})},
            next((seat for seat, each in enumerate(players) if each.id == evening.guests.host), 0),
            [each.id for each in players if each.bot],
            [each.id for each in players if each.no_phone],
            lobby.way,
            props=list(deal.props),
            groups=list(deal.groups),
        )
        if tells_story(dealt.options):
            dealt.plot = next_plot(dealt.game, setup.game.words(), len(players), self._narration.takes)
        journal = self._store.new_journal(dealt)
        self.clear()
        evening.game, evening.journal, evening.guests.lined_up = dealt.game, journal.path.stem, None
        self._room.check_sound(False)
        self._conduct(journal)
        self._narration.prepare_stock(absent=setup.game.cards.keys() - deal.deck.keys())

    def clear(self) -> None:
        """Back to the lobby, with the same seats."""
        if conductor := self.conductor:
            self._keep_score()
            self._keep_for_rematch()
            self._note_what_was_taught(conductor)
            with suppress(StorageTrouble):
                conductor.saved.abandon()
        self.put_away()
        self._store.evening.journal, self._store.evening.takes = None, dict(self._narration.takes.turns)
        if conductor and conductor.saved.board.eyes_closed:
            self._narration.interject(Line("wake_all"))

    def put_away(self) -> None:
        if self.conductor:
            self.conductor.saved.journal.close()
        self.conductor, self.is_shaken = None, False
        self.pause.end()
        self._notices.clear()
        self._narration.start_afresh()

    def find_last_game(self) -> None:
        store = self._store
        if store.trouble:
            self._notices.post(store.trouble)
        self._reopen(store.evening.journal or store.evening.set_aside or store.orphaned_game())
        if store.is_from_another_evening and not self.is_playing:
            if self.conductor:
                self.clear()
            store.evening = store.evening.next_time()

    def _reopen(self, name: str | None) -> None:
        if not name:
            return
        evening, journal = self._store.evening, None
        evening.set_aside = None if evening.set_aside == name else evening.set_aside
        try:
            self._conduct(journal := self._store.journal(name))
        except Exception as error:
            self.conductor = None
            if journal:
                journal.close()
            trouble = error if isinstance(error, StorageTrouble) else Damaged(Path(f"{name}.sqlite"))
            if not isinstance(trouble, Unusable):
                raise
            if not isinstance(trouble, Damaged):
                evening.set_aside = name
            evening.journal = None
            self._notices.post(Line("notice.cannot_go_on", why=trouble.line))
            return
        evening.journal = name
        if self.is_playing:
            has_phones = all(each.key or each.no_phone or each.bot or each.gone for each in self.players)
            self._notices.post(Line("notice.unfinished" if has_phones else "notice.seats_lost"))
            self.pause.begin(Line("unfinished"))

    def _conduct(self, journal: Journal) -> Conductor:
        saved = SavedGame(journal, self.games, self.rng)
        self._store.evening.guests.bring_back(saved.guests())
        conduct = Prompter if saved.dealt.way.human else Conductor
        self.conductor = conduct(saved, self._narration, self.pause, self._company, self.rng)
        self.is_shaken = False
        self._leave_out_what_all_know(self.conductor)
        self.conductor.story.extend(Take(self.cast(), line) for line in saved.told)
        self.conductor.put_ask()
        return self.conductor

    def _note_what_was_taught(self, conductor: Conductor) -> None:
        taught = {f"{self.game.name}/{lesson}" for lesson in conductor.saved.lessons}
        if conductor.outcome or conductor.saved.decision:  # they got past the introduction
            taught.add(self.game.name)
        for guest in self.players:
            guest.introduced_to = sorted({*guest.introduced_to, *taught})

    def _leave_out_what_all_know(self, conductor: Conductor) -> None:
        heard = [set(each.introduced_to) for each in self.players if not each.bot]
        known, game = set.intersection(*heard or [set()]), self.game.name
        conductor.known = {each.removeprefix(f"{game}/") for each in known if each.startswith(f"{game}/")}
        if game in known:
            conductor.skipped.add(INTRODUCTION)

    def _keep_score(self) -> None:
        """Worked out afresh, so that an undo takes a result back too."""
        assert self.conductor
        game, outcome = self.conductor.saved.name, self.conductor.outcome
        for seat, guest in enumerate(self.players):
            if outcome and not outcome.void:
                guest.results[game] = seat in outcome.winners
            else:
                guest.results.pop(game, None)

    def _keep_for_rematch(self) -> None:
        if self.conductor and (earlier := self.conductor.saved.game.for_rematch()):
            guests = self.conductor.saved.dealt.guests
            self._store.evening.rematches[self.game.name] = _with_seats(earlier, guests.__getitem__)

    def _company(self) -> Company:
        players, sound = self.players, self._room.status()
        return Company(
            bots={Seat(seat) for seat, guest in enumerate(players) if guest.bot and not self.is_narrated},
            gone={Seat(seat) for seat, guest in enumerate(players) if guest.gone},
            host=self.seat_of(self._store.evening.guests.host),
            can_hear=sound.state == "listening" and not self.is_narrated,
            mid_phrase=sound.mid_phrase,
            can_speak=self._room.can_speak or self.is_narrated,
            all_have_phones=all(guest.key or guest.gone for guest in players),
            most_on_a_phone=most_on_a_phone(players),
            at_the_middle={
                Seat(seat)
                for seat, guest in enumerate(players)
                if guest.no_phone and not guest.gone and self.way.middle
            },
        )


def _with_seats(rematch: object, become: Callable[[Any], object]) -> object:
    """Between games a seat is kept as its guest, since people come, go and change places."""
    if not (isinstance(rematch, dict) and SEATS in rematch):
        return rematch
    return rematch | {SEATS: [each for each in map(become, rematch[SEATS]) if each is not None]}
