"""Deaths, and everything that follows from them."""

from operator import methodcaller

from narrator.games.werewolf import sheriff
from narrator.games.werewolf.player import EATEN, SHOT, VOTE, Cause, Death
from narrator.games.werewolf.village import Village
from narrator.script import Say, Script
from narrator.words import Line


def bury(village: Village, *, found_at_dawn: bool = False) -> Script[None]:
    """Grief and reveal, then last shots, until nobody more is dying. Then victory, badge and last wishes."""
    first_burial = len(village.living) == len(village.players)
    village.burying = True
    fallen = yield from _fall(village, found_at_dawn)
    for death in fallen:  # grows as the dead strike back
        yield from death.player.role.strikes_back(death) or ()
        fallen += yield from _fall(village)
    village.burying = False
    village.check_victory()
    if not found_at_dawn:  # the dawn has more in store, and reads them once at its end
        yield from village.reread_cards()
    yield from sheriff.pass_badge(village)
    for death in fallen:
        yield from death.player.role.last_wish(death) or ()
    if fallen and first_burial:
        yield Say(Line("death.silence"), lesson="silence")


def _fall(village: Village, found_at_dawn: bool = False) -> Script[list[Death]]:
    """Those who are dying die together, and then those who cannot outlive them."""
    deaths = [Death(player, village.dying[player]) for player in village.living if player in village.dying]
    village.dying = {}
    if not deaths:
        return []
    for death in deaths:
        death.player.alive = False
        for cause in death.causes:
            line = Line(
                f"cause.{cause.name}", player=death.player.seat, identity=death.player.role.line("one")
            )
            village.remember(line, drama=_drama(death, cause), last_night=found_at_dawn)
    yield village.board()
    if found_at_dawn:
        found = Line("dawn.dead", players=[death.player.seat for death in deaths])
        yield from village.report(Say(found, sound="death"))
    else:
        for death in deaths:
            cause = death.causes[0]
            line = Line(f"death.{cause.name}", player=death.player.seat)
            # Anyone can be voted out or shot. Every other death by day is some role's doing.
            yield from village.report(Say(line, sound="death", reveals=cause not in (VOTE, SHOT)))
    yield from village.each_role(methodcaller("before_reveal", deaths))
    for death in deaths:
        yield from village.reveal(death.player)
    yield from village.each_role(methodcaller("after_reveal"))
    for death in deaths:
        yield from village.each_role(methodcaller("died", death))
    return deaths + (yield from _fall(village))


def _drama(death: Death, cause: Cause) -> int:
    """A wolf's fall matters most, and a plain villager's least."""
    if death.player.is_wolf:
        return 4
    return (2 if death.player.role.weight > 2 else 1) + (cause not in (EATEN, VOTE))
