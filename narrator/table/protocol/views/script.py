"""What a human narrator's page is told. They play no part, and may know everything."""

from narrator.questions import Manner, as_one
from narrator.table.narration import Cast
from narrator.table.play.prompter import Prompter
from narrator.table.protocol.access import Caller
from narrator.table.protocol.views import shapes
from narrator.table.protocol.views.backstage import backstage_view
from narrator.table.protocol.views.card import card_view
from narrator.table.protocol.views.floor import table_floor
from narrator.table.protocol.views.phone import phone_view, question_view
from narrator.table.table import Table
from narrator.words import Line, Seat


def narrator_view(table: Table, caller: Caller) -> shapes.PhoneView:
    view, cast = phone_view(table, caller), table.current.cast()
    view.script = script = shapes.ScriptView(speaks=table.evening.speaks_for_narrator)
    if not isinstance(prompter := table.conductor, Prompter):
        view.instruction = cast.write(Line("human.now.lobby"))
        return view
    takes = table.narration.preview(say.line for say in prompter.passage) or table.narration.recent
    script.lines = [take.caption for take in takes]
    script.can_go_on = prompter.can_go_on and not table.paused
    script.can_step_back = prompter.saved.closes > 0 and not table.paused
    script.notes = _notes(prompter, cast)
    if view.reading:
        cards = [card for seat, card in prompter.saved.cards.items() if table.players[seat].no_phone]
        script.cards = [shapes.ShownCardView(cast.write(each.seat), card_view(each, cast)) for each in cards]
    if prompter.asking and (asked := prompter.asked) and not table.paused:
        view.question = question_view(prompter, prompter.asking, as_one(asked), cast)
        view.question.id, view.question.changeable = prompter.ticket_for_seat(asked[0]), False
        view.question.answered = view.question.confirmed = view.question.hidden = False
    view.floor, view.backstage = table_floor(table, cast), backstage_view(prompter, cast)
    view.instruction = cast.write(Line("now.paused") if table.paused else _cue(prompter, script))
    return view


def _notes(prompter: Prompter, cast: Cast) -> list[shapes.NoteView]:
    """Those who are to learn the same thing are listed together, the few before the many."""
    readers: dict[str, list[Seat]] = {}
    for note in prompter.notes:
        readers.setdefault(cast.write(note.prompt), []).append(note.seat)
    in_order = sorted(readers, key=lambda text: len(readers[text]))
    return [shapes.NoteView(cast.write(readers[text]), text) for text in in_order]


def _cue(prompter: Prompter, script: shapes.ScriptView) -> Line:
    if not (asking := prompter.asking):
        return Line("human.now.read" if prompter.passage else "human.now.listen")
    if asked := prompter.asked:
        if asked[0].manner is Manner.CLAIM:
            return Line("human.now.claims")
        return Line("human.now.choice", players=[each.seat for each in asked])
    if asking.tally:
        return Line("human.now.count")
    if script.cards:
        return Line("human.now.cards")
    if script.notes:
        return Line("human.now.notes")
    if not asking.ask.secret:
        return Line("human.now.talk" if asking.ask.skippable else "human.now.wait")
    if not prompter.can_go_on:
        return Line("human.now.listen")
    is_for_nobody = not any(each.id in prompter.saved.answers for each in asking.ask.questions)
    return Line("human.now.nobody" if is_for_nobody else "human.now.wait")
