"""A game, its deck and its options: everything that is settled before the deal."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from narrator.game import OWN_FILE, Deal, Deck, Game, Options
from narrator.refusal import Refusal, unknown
from narrator.words import Line


@dataclass(frozen=True)
class Setup:
    """Holds only what the host chose. The rest follows the number of players."""

    game: type[Game]
    chosen_deck: Deck | None = None
    chosen_options: Options = field(default_factory=dict)

    def with_deck(self, deck: Deck | None) -> "Setup":
        if deck and not self.game.cards:
            raise Refusal(f"{self.game.title()} has no deck to choose.")
        for role, count in (deck or {}).items():
            if role not in self.game.cards:
                raise unknown("role", role, self.game.cards)
            if not 0 <= count <= (most := self.game.cards[role]):
                name = self.game.words().render(Line(f"{role}.name"))
                raise Refusal(f"A deck holds from 0 to {most} of the {name} card, not {count}.")
        return replace(self, chosen_deck=deck)

    def with_options(self, options: Mapping[str, object]) -> "Setup":
        rules = {rule.name: rule for rule in self.game.house_rules}
        chosen = dict(self.chosen_options)
        for name, value in options.items():
            if name == OWN_FILE and self.game.takes_own_file:
                chosen[name] = value
            elif name in rules:
                chosen[name] = rules[name].check(value)
            else:
                raise unknown("option", name, rules)
        return replace(self, chosen_options=chosen)

    def options(self, players: int) -> Options:
        return {**{rule.name: rule.default(players) for rule in self.game.house_rules}, **self.chosen_options}

    def deck(self, players: int) -> Deck:
        deck = self.chosen_deck
        if deck is None:
            nearest = min(max(players, self.game.players[0]), self.game.players[-1])
            deck = self.game.suggest_deck(nearest, self.options(nearest))
        return {role: deck[role] for role in self.game.cards if deck.get(role)}

    def check_size(self, players: int) -> None:
        if players not in (sizes := self.game.players):
            raise Refusal(f"{self.game.title()} is for {sizes[0]} to {sizes[-1]} players, not {players}.")

    def review(self, players: int) -> list[Line]:
        """Warnings for the host. Raises `Refusal` if the game cannot start like this."""
        self.check_size(players)
        deck = self.deck(players)
        if (held := sum(deck.values())) != (needed := self.game.deck_size(deck, players)):
            spare = f" ({needed - players} stay undealt)" if needed > players else ""
            raise Refusal(f"The deck has {held} cards, and {players} players need {needed}{spare}.")
        return self.game.review(deck, players, self.options(players))

    def deal(self, players: int, rng: random.Random) -> Deal:
        self.review(players)
        return self.game.deal(self.deck(players), players, self.options(players), rng)
