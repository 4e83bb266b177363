"""How the table plays, whatever the game."""

import msgspec

from narrator.game import REAL_CARDS, Game, Options
from narrator.refusal import unknown
from narrator.words import Line


class Way(msgspec.Struct, frozen=True):
    """With nothing on, everyone has a phone. Each field has a label under `[way]`."""

    middle: bool = False
    """One screen does for everyone who has no phone."""
    real_cards: bool = False
    human: bool = False
    """Someone who does not play narrates, and does for everyone who has no phone."""

    @property
    def options(self) -> Options:
        """What the rules need to know of it."""
        return {REAL_CARDS: True} if self.real_cards else {}

    @property
    def wordings(self) -> list[str]:
        """The sections under `[when]` that suit it, the closest first."""
        chosen = [name for name in reversed(self.__struct_fields__) if getattr(self, name)]
        return chosen + ["no_phones"] * (self.middle or self.human)

    def as_far_as(self, game: type[Game]) -> "Way":
        return Way(**{name: getattr(self, name) for name in game.ways})

    def turned(self, name: str, on: bool) -> "Way":
        if name not in self.__struct_fields__:
            raise unknown(Line("kind.option"), name, self.__struct_fields__)
        rivals = {"middle": False, "human": False} if on and name in ("middle", "human") else {}
        return msgspec.structs.replace(self, **rivals | {name: on})
