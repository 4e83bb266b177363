import random

from narrator.games.werewolf.player import POISON, Player, seats
from narrator.games.werewolf.role import Hour, Role
from narrator.questions import Answer, Pick, Question
from narrator.words import Line


class Witch(Role):
    name = "witch"
    weight = 4
    hour = Hour.POTIONS
    needs = (Hour.DISGUISES, Hour.LOVE, Hour.HUNT, Hour.FEAST)

    def card_note(self, player: Player) -> Line:
        left = [self.line(potion) for potion in ("heal", "poison") if potion not in player.spent]
        return self.line(("left.none", "left.one", "left.both")[len(left)], potion=left)

    def mark(self, player: Player) -> Line | None:
        left = [self.line(potion) for potion in ("heal", "poison") if potion not in player.spent]
        return self.line("mark.has" if left else "mark.none", potions=left) if player.role is self else None

    def question(self, player: Player) -> Question:
        village = self.village
        victims = {
            attack.victim for attack in village.attacks if attack.cause.by_wolves and attack.victim.alive
        }
        targets = {"heal": victims, "poison": set(village.harmable_by(player)) - victims}
        potions = [
            Pick(seats(players), least=0, name=potion, label=self.line(potion))
            for potion, players in targets.items()
            if players and potion not in player.spent
        ]
        news = self.line("victims", victims=seats(victims)) if victims else self.line("no_victim")
        prompt = self.line("ask" if potions else "no_potion", news=news)
        return Question(self.name, player.seat, prompt, potions)

    def act(self, player: Player, answer: Answer) -> None:
        village = self.village
        for patient in self.chosen(answer, "heal"):
            player.spent.add("heal")
            player.knows[patient] = False
            village.attacks = [attack for attack in village.attacks if attack.victim is not patient]
            village.remember(self.line("healed", witch=player.seat, target=patient.seat), drama=3)
        for victim in self.chosen(answer, "poison"):
            player.spent.add("poison")
            village.attack(victim, POISON)
            village.remember(self.line("poisoned", witch=player.seat, target=victim.seat))

    def advise(self, player: Player, question: Question, rng: random.Random) -> Answer:
        """Heal gladly, and poison only now and then."""
        eagerness = {"heal": 0.8, "poison": 0.2}
        used = [
            pick for pick in question.picks if pick.choices and rng.random() < eagerness.get(pick.name, 1)
        ]
        return Answer({pick.name: (rng.choice(pick.choices),) for pick in used})
