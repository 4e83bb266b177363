"""A game, its deck and its options: everything that is settled before the deal."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from narrator.game import OWN_FILE, Deal, Deck, Game, Options
from narrator.refusal import Refusal, unknown
from narrator.words import Line


@dataclass(frozen=True)
class Setup:
    """Holds only what the host chose. The rest follows the number of players.

    Options come before the deck, since they can change which cards there are.
    """

    game: type[Game]
    chosen_deck: Deck | None = None
    chosen_options: Options = field(default_factory=dict)

    def with_deck(self, deck: Deck | None) -> "Setup":
        if deck and not self.game.cards:
            raise Refusal(Line("set_up.no_deck", game=self.game.title()))
        for role, count in (deck or {}).items():
            if role not in self.game.cards:
                raise unknown(Line("files.kind.role"), role, self.game.cards)
            most = self.game.cards[role]
            if not 0 <= count <= most:
                name = self.game.words().render(Line(f"{role}.name"))
                raise Refusal(Line("set_up.card_count", most=most, card=name, count=count))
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
                raise unknown(Line("files.kind.option"), name, rules)
        return replace(self, game=self.game.for_options(chosen), chosen_options=chosen)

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
            game, fewest, most = self.game.title(), sizes[0], sizes[-1]
            raise Refusal(Line("set_up.size", game=game, fewest=fewest, most=most, players=players))

    def review(self, players: int) -> list[Line]:
        """Warnings for the host. Raises `Refusal` if the game cannot start like this."""
        self.check_size(players)
        deck = self.deck(players)
        if (held := sum(deck.values())) != (needed := self.game.deck_size(deck, players)):
            key = "set_up.deck_size_with_spare" if needed > players else "set_up.deck_size"
            raise Refusal(Line(key, held=held, players=players, needed=needed, spare=needed - players))
        return self.game.review(deck, players, self.options(players))

    def deal(self, players: int, rng: random.Random) -> Deal:
        self.review(players)
        return self.game.deal(self.deck(players), players, self.options(players), rng)
