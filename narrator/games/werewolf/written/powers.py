"""What a written role can do at night. Each picks one player, or passes and spends nothing."""

from narrator.games.werewolf.player import Attack, Cause, Player
from narrator.games.werewolf.role import Hour, News
from narrator.games.werewolf.written.role import WrittenRole
from narrator.questions import Answer, Question
from narrator.script import Script
from narrator.words import Line

SLAIN = Cause("slain")


class Power(WrittenRole):
    @classmethod
    def own_lines(cls) -> dict[str, str | Line]:
        role, power = Line(f"{cls.name}.name"), cls.written["power"]
        return super().own_lines() | {
            f"{cls.name}.wake": Line("written.wake", role=role),
            f"{cls.name}.sleep": Line("written.sleep", role=role),
            f"{cls.name}.ask": Line(f"written.{power}.ask"),
            f"{cls.name}.did.targets": Line(f"written.{power}.did"),
            f"{cls.name}.recap": Line(f"written.{power}.recap", role=Line(f"{cls.name}.one")),
        }

    def uses_left(self, player: Player) -> int | None:
        uses = self.written["uses"]
        return uses - sum(each.startswith("use ") for each in player.spent) if isinstance(uses, int) else None

    def notes(self, player: Player) -> list[Line]:
        if (left := self.uses_left(player)) is None:
            return super().notes(player)
        return [*super().notes(player), Line("written.uses_left" if left else "written.used_up", count=left)]

    def mark(self, player: Player) -> Line | None:
        return Line("written.mark") if player.role is self and self.uses_left(player) == 0 else None

    def question(self, player: Player) -> Question | None:
        return (
            None if self.uses_left(player) == 0 else self.choose(player, self.within_reach(player), least=0)
        )

    def within_reach(self, player: Player) -> list[Player]:
        return self.village.others(player)

    def act(self, player: Player, answer: Answer) -> None:
        for target in self.chosen(answer):
            if self.uses_left(player):
                player.spent.add(f"use {self.village.night}")
            self.village.remember(self.line("recap", player=player.seat, target=target.seat))
            self.use(player, target)

    def use(self, player: Player, target: Player) -> None:
        raise NotImplementedError


class Block(Power):
    hour = Hour.MISCHIEF

    def use(self, player: Player, target: Player) -> None:
        self.village.blocked.add(target)


class Learn(Power):
    """It is deceived by whatever deceives the seer."""

    hour = Hour.VISIONS
    after = "fox"
    news = News.ACTOR

    def use(self, player: Player, target: Player) -> None:
        if (learns := str(self.written["learns"])) == "power":
            has_power = target.role.has_power and not (target.powerless or target.role.appears_as)
            found = Line("written.has_power" if has_power else "written.has_no_power", target=target.seat)
        else:
            found = Line("written.is", target=target.seat, identity=Line(f"{target.appearance(learns)}.one"))
            player.knows[target] = target.seems_a_wolf(learns)
        self.village.inform(player, found)


class Shield(Power):
    hour = Hour.SCHEMES
    after = "little_girl"

    def begin(self) -> None:
        super().begin()
        self.wards: set[Player] = set()

    def at_nightfall(self) -> None:
        self.wards = set()

    def within_reach(self, player: Player) -> list[Player]:
        return self.village.living

    def use(self, player: Player, target: Player) -> None:
        self.wards.add(target)

    def shields(self, victim: Player, cause: Cause) -> bool:
        return victim in self.wards and Attack(victim, cause) in self.village.attacks


class Silence(Power):
    hour = Hour.SCHEMES
    after = "little_girl"

    def begin(self) -> None:
        super().begin()
        self.targets: set[Player] = set()

    def use(self, player: Player, target: Player) -> None:
        self.targets.add(target)

    def at_dawn(self) -> Script[None]:
        yield from super().at_dawn()
        village, targets, self.targets = self.village, self.targets, set()
        for player in (each for each in village.living if each in targets - village.silenced):
            village.silenced.add(player)
            yield village.board()
            yield from village.report_omen(Line("written.silenced", player=player.seat))


class Kill(Power):
    hour = Hour.POTIONS
    after = "witch"
    needs = (Hour.DISGUISES, Hour.LOVE)

    def within_reach(self, player: Player) -> list[Player]:
        return [other for other in self.village.harmable_by(player) if other is not player]

    def use(self, player: Player, target: Player) -> None:
        self.village.attack(target, SLAIN)
