from narrator.games.mafia.resolution import Night
from narrator.games.mafia.role import Player
from narrator.games.mafia.roles.mafioso import Mafioso
from narrator.words import Line


class Godfather(Mafioso):
    """Sends a Mafioso, and goes himself only when there is none to send."""

    name = "Godfather"
    defaults = {"nightImmune": True}  # noqa: RUF012
    gives_orders = True
    takes_orders = False

    @property
    def is_immune(self) -> bool:
        return bool(self.settings["nightImmune"])

    def act(self, player: Player, target: Player, night: Night) -> None:
        family = night.town.mafia
        if not (free := [each for each in family if each.role.takes_orders and each not in night.sent]):
            night.attack(player, target, strike="godfather_kill")
            return
        proxy = night.draw(free)
        night.sent.add(proxy)
        night.choices[proxy] = target
        order = Line("event.order", proxy=proxy.seat, target=target.seat)
        night.scene("godfather_proxy", night.event("godfather_proxy_choice", order, family))
