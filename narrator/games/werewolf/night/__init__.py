"""The night, in either of its two forms. Both ask the same questions, with the same effects."""

from narrator.games.werewolf.night.called import called_night
from narrator.games.werewolf.night.quick import quick_night
from narrator.games.werewolf.village import Village
from narrator.script import Script


def night(village: Village) -> Script[None]:
    village.attacks, village.unread, village.noted, village.blocked = [], {}, set(), set()
    village.prey = village.intruder = None
    yield from village.each_role(lambda role: role.at_nightfall())
    yield from village.nightfall()
    roles = [role for role in village.roles.values() if role.hour and role.is_called()]
    yield from (called_night if village.eyes_closed else quick_night)(village, roles)
