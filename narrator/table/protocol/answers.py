"""Answers to the table's questions. They read only what every screen may know, and never a player's card."""

from narrator.board import Board
from narrator.table.play.conductor import Conductor
from narrator.table.play.open_ask import FEW
from narrator.table.protocol import controls
from narrator.table.table import Table
from narrator.words import Line, Seat, Text, sentences

TOPICS = ("alive", "out", "night", "turn", "deck", "last_vote", "score", "goal", "role")


def answer(table: Table, topic: str, about: str | None = None) -> Line:
    conductor = table.conductor
    board = conductor.saved.board if conductor else Board()
    match topic:
        case "role":
            return _role(table, about or "")
        case "deck":
            return _deck(table)
        case "goal":
            return table.current.game.goal(_public_deck(table), table.current.deck_and_options()[1])
        case "score":
            return board.answers.get("score") or _wins(table)
        case "alive" if not conductor:
            return Line("answer.seated", players=list(map(Seat, range(len(table.players)))))
        case "alive":
            players = [Seat(seat) for seat in range(len(table.players)) if seat not in board.out]
            return Line("answer.alive" if board.out else "answer.all_in", players=players, count=len(players))
        case "out" if conductor:
            return _out(board)
        case "night" | "last_vote" if conductor:
            return board.answers.get(topic) or Line(f"answer.no_{topic}")
        case "turn" if conductor and table.is_playing:
            return Line("answer.turn.paused") if table.paused else _turn(conductor)
    return Line("answer.no_game")


def _out(board: Board) -> Line:
    players: list[Text] = [
        Line("answer.revealed", player=seat, role=board.roles[seat]) if seat in board.roles else seat
        for seat in sorted(board.out)
    ]
    return Line("answer.out", players=players) if players else Line("answer.nobody_out")


def _turn(conductor: Conductor) -> Line:
    asking, in_this_game = conductor.asking, conductor.saved.board.answers.get("turn")
    if conductor.saved.board.night or (asking and asking.ask.secret):
        return Line("answer.turn.secret")
    if not asking:
        return in_this_game or Line("answer.turn.narrator")
    if asking.tally:
        return Line("answer.turn.counter", counter=asking.tally.counter)
    if asking.ask.skippable or not (awaited := sorted(asking.awaited)):
        return (not asking.ask.reading and in_this_game) or asking.ask.meanwhile or Line("answer.turn.anyone")
    if len(asking.ask.questions) == 1 and asking.ask.meanwhile:
        return asking.ask.meanwhile
    key = "time.waiting_for" if len(awaited) <= FEW else "answer.turn.many"
    return Line(key, players=awaited, count=len(awaited))


def _wins(table: Table) -> Line:
    wins = [(sum(guest.results.values()), guest) for guest in table.evening.guests]
    if not (most := max((count for count, _ in wins), default=0)):
        return Line("answer.no_wins")
    leaders = [table.current.seat_of(guest.id) or guest.name for count, guest in wins if count == most]
    return Line("answer.wins", players=leaders, count=most)


def _public_deck(table: Table) -> dict[str, int]:
    deck, _ = table.current.deck_and_options()
    return {role: deck[role] for role in table.current.game.cards if deck.get(role)}


def _deck(table: Table) -> Line:
    game, (_, options) = table.current.game, table.current.deck_and_options()
    if not table.conductor and (misfit := controls.misfit(table)):
        return Line("cannot.start_yet", why=misfit[0].why)
    cards = [  # an added game need not be able to count its cards aloud
        Line(f"{role}.counted" if f"{role}.counted" in game.words().lines else f"{role}.name", count=count)
        for role, count in _public_deck(table).items()
    ]
    if cards:
        return Line("deal.deck", cards=cards)
    return game.line_up(len(table.players), options) or Line("answer.no_deck")


def _role(table: Table, role: str) -> Line:
    game, (_, options) = table.current.game, table.current.deck_and_options()
    if role not in game.role_titles():
        return Line("answer.no_role", game=game.title())
    card = Line("answer.role", role=Line(f"{role}.name"), card=game.role_card(role, options))
    is_left_out = table.is_playing and role in game.cards and role not in _public_deck(table)
    return sentences([Line("answer.role_left_out"), card]) if is_left_out else card
