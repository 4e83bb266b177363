"""What the phones are told before they shuffle: the deck, and its wording. All of it is public."""

from collections.abc import Sequence
from dataclasses import dataclass

from narrator.games.resistance import faces
from narrator.games.resistance.roles import SPIES, Role, Side, seen_by
from narrator.games.resistance.sealed.group import digest
from narrator.lines import LANGUAGES, Language, read_in
from narrator.words import Line, Seat, Words


@dataclass(frozen=True)
class Terms:
    game: str
    """Tells this game from every other."""
    deck: Sequence[Role]
    words: Words

    @property
    def gun(self) -> int:
        """The card that has the shot at Merlin. The shuffle draws it among equals."""
        return next(self.deck.index(role) for role in SPIES if role in self.deck)

    @property
    def id(self) -> int:
        """It leaves out the wording, so that a saved game survives new wording."""
        cards = (part for role in self.deck for part in (role, int(role.side is Side.RESISTANCE)))
        return digest("sealed game", self.game, self.gun, *cards)

    def for_phones(self) -> dict[str, object]:
        return {"game": self.game, "gun": self.gun, "cards": [self._card(role) for role in self.deck]}

    def _card(self, role: Role) -> dict[str, object]:
        """In every language, since a phone that asked for its own card's words would give it away."""
        worded = {code: self._face(role, language) for code, language in LANGUAGES.items()}
        return {"role": role, "loyal": role.side is Side.RESISTANCE, "faces": worded}

    def _face(self, role: Role, language: Language) -> dict[str, object]:
        sees = seen_by(Seat(self.deck.index(role)), self.deck)
        knowledge = Line("sealed.wakes") if sees else role.line("blind")
        with read_in(language):
            return {
                "title": self.words.render(role.line("name")),
                "text": self.words.render(faces.text(role, self.deck)),
                "notes": list(map(self.words.render, faces.notes(role, self.deck, knowledge))),
            }
