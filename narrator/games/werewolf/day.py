"""From dawn to dusk."""

from narrator.games.werewolf import deaths, sheriff
from narrator.games.werewolf.village import Village
from narrator.games.werewolf.vote import VillageDay
from narrator.script import Say, Script, say
from narrator.words import Line


def dawn(village: Village) -> Script[None]:
    waking = Line("dawn.breaks" if village.eyes_closed else "dawn.comes")
    for player in village.living:
        if player not in village.noted:  # or the number of notes would tell who acts at night
            yield village.note(player, Line("card.quiet_night"))
    village.is_night = False
    for attack in village.attacks:
        village.kill(attack.victim, attack.cause)
    yield Say(waking, sound="dawn")
    yield village.board()  # only now, since sleepers tap blindly until they are woken
    yield from village.tell_the_news(_news(village))


def _news(village: Village) -> Script[None]:
    if not village.dying:
        yield from village.report(say("dawn.nobody_dead" if village.wolves_hunt else "dawn.tracks"))
    yield from deaths.bury(village, found_at_dawn=True)
    yield from village.each_role(lambda role: role.at_dawn())
    yield from village.reread_cards()


def day(village: Village) -> Script[None]:
    if village.night == 1:
        yield Say(Line("card.hint"), lesson="notes")
        if village.options["sheriff"] == "day1":
            yield from sheriff.elect(village)
    today = VillageDay(village)
    yield from today.discuss()
    yield from today.first_vote()


def dusk(village: Village) -> Script[None]:
    yield from village.each_role(lambda role: role.at_dusk())
    yield from deaths.bury(village)
