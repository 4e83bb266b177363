"""Eyes open, and everyone taps at once, in as few beats as the deck allows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from narrator.games.werewolf.night.deeds import act, questions_for, read_news
from narrator.games.werewolf.player import Player, Side, seats
from narrator.games.werewolf.role import Hour, News, Role
from narrator.games.werewolf.village import Village
from narrator.polls import in_full
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import Ask, Reply, Say, Script, Until
from narrator.words import Line, Seat

READING_SECONDS = 5
HUNT_SHARE = 0.75
"""Of a called step's length, for the beat in which the pack must agree. Other beats get half."""
NAMES_AT_A_GLANCE = 12
"""A longer list has to be scrolled, so its beats last longer."""


def beats(roles: Sequence[Role]) -> list[list[Role]]:
    """Runs of the rulebook's order, so that effects come in the same order as in a called night."""
    found: list[list[Role]] = []
    for role in roles:
        if not found or any(_must_wait(role, earlier) for earlier in found[-1]):
            found.append([])
        found[-1].append(role)
    return found


def _must_wait(role: Role, earlier: Role) -> bool:
    """For its answer, or because a wolf would have two questions where everyone else has one."""
    both_for_wolves = role.side is earlier.side is Side.WEREWOLVES and Hour.HUNT in (role.hour, earlier.hour)
    return earlier.hour in role.needs or both_for_wolves


def quick_night(village: Village, roles: Sequence[Role]) -> Script[None]:
    yield Say(Line("quick.falls"), sound="night")
    yield from in_beats(village, roles)


def in_beats(village: Village, roles: Sequence[Role], first_key: str | None = None) -> Script[None]:
    unread: list[Role] = []
    for number, beat in enumerate(beats(roles)):
        has_hunt = any(role.hour is Hour.HUNT for role in beat)
        if has_hunt and any(role.news is News.EVERYONE for role in unread):
            yield from read(village)  # a wolf should know whom he loves before he hunts
            unread = []
        key = first_key if first_key and not number else village.key(f"beat/{beat[0].name}")
        yield from _beat(village, key, beat, has_hunt, Line("quick.again" if number else "quick.choose"))
        unread += beat
    if any(role.news is not News.NOBODY for role in unread):
        yield from read(village)


def _beat(village: Village, key: str, roles: Sequence[Role], has_hunt: bool, prompt: Line) -> Script[None]:
    asked = {role: questions_for(role) for role in roles}
    real = [each for questions in asked.values() for each in questions.values() if each.has_choices]
    busy = {question.seat for question in real}
    suspicions = [_suspicion(village, player) for player in village.living if player.seat not in busy]
    seconds = village.options["night_seconds"] * (HUNT_SHARE if has_hunt else 0.5)
    seconds *= max(1, len(village.living) / NAMES_AT_A_GLANCE)
    questions = [_filled_out(village, question) for question in real] + suspicions
    reply = yield from _ask(village, key, questions, prompt, seconds)
    for role in roles:
        yield from act(role, asked[role], reply)
    named = {each.seat: suspect for each in suspicions if (suspect := (reply.to(each) or Answer()).seat())}
    if has_hunt and named:
        village.remember(_recap(named))


def _recap(named: Mapping[Seat, Seat]) -> Line:
    """Suspicions are shown at the end as a vote is."""
    totals = dict(Counter(named.values()).most_common())
    by_whom = {suspect: [seat for seat in named if named[seat] == suspect] for suspect in totals}
    return Line("quick.recap", counts=in_full(totals, by_whom))


def _suspicion(village: Village, player: Player) -> Question:
    pick = Pick(seats(village.others(player)), least=0)
    return Question("suspect", player.seat, Line("quick.suspect"), [pick], Manner.ASIDE)


def _filled_out(village: Village, question: Question) -> Question:
    """A question with no list of names gets one too, or a glance would tell it from the rest."""
    others = seats(village.others(village.players[question.seat]))
    offered = sum(len(pick.choices) for pick in question.picks)
    if question.manner is Manner.TOGETHER or 2 * offered > len(others):
        return question
    for_show = Pick(others, least=0, name="suspect", label=Line("quick.suspect"), for_show=True)
    return replace(question, picks=[*question.picks, for_show])


def read(village: Village) -> Script[None]:
    news = yield from read_news(village, otherwise=Line("quick.no_news"))
    yield from _ask(village, village.key("news"), news, Line("quick.read"), READING_SECONDS)


def _ask(
    village: Village, key: str, questions: list[Question], prompt: Line, seconds: float
) -> Script[Reply]:
    return village.ask(Ask(key, questions, prompt, Until.CLOCK, seconds, secret=True))
