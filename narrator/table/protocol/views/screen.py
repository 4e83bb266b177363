"""What only the table screen is told. The host plays too, so it holds no secret."""

from narrator.table.narration import Cast
from narrator.table.protocol import controls, spoken
from narrator.table.protocol.views import shapes
from narrator.table.protocol.views.floor import table_floor
from narrator.table.protocol.views.maker import maker_view
from narrator.table.protocol.views.panels import gallery_view
from narrator.table.protocol.views.public import tally_view
from narrator.table.room import PACES, Check
from narrator.table.seating.way import Way
from narrator.table.table import Table

LONELY_SECONDS = 60
MISSES_BEFORE_OFFER = 3


def screen_view(table: Table) -> shapes.ScreenView:
    invitation, code, cast = table.invitation, table.evening.code, table.current.cast()
    nobody_came = table.clock.now > LONELY_SECONDS and not invitation.has_brought_a_phone
    return shapes.ScreenView(
        join=shapes.JoinView(
            url=invitation.url(code),
            code=code,
            address=invitation.address,
            addresses=invitation.addresses,
            wifi=invitation.network,
            lonely=(nobody_came or not invitation.addresses) and table.current.way == Way(),
        ),
        sound=_sound(table, cast),
        conversation=_conversation(table, cast),
        digest=_digest(table, cast),
        maker=maker_view(table, cast.words),
        setups=[shapes.SavedSetupView(saved.name, saved.game) for saved in table.evening.setups],
        tally=tally_view(table, cast, editable=True),
        floor=table_floor(table, cast),
        controls=controls.available(table),
    )


def _digest(table: Table, cast: Cast) -> list[shapes.GalleryView]:
    board = table.conductor.saved.board if table.conductor else None
    return [gallery_view(each, cast) for each in board.digest] if board and not board.panels else []


def _sound(table: Table, cast: Cast) -> shapes.SoundView:
    status, arrival = table.room.status(), table.room.arrival()
    equipment = table.room.equipment(look_again=not table.is_playing or table.paused)
    others = [engine for engine in equipment.engines if engine != status.engine]
    struggling = table.conductor is not None and table.conductor.misses >= MISSES_BEFORE_OFFER
    return shapes.SoundView(
        engine=status.engine,
        why=cast.maybe(status.why),
        arrival=shapes.ArrivalView(arrival.state, cast.write(arrival.news), arrival.share)
        if arrival
        else None,
        state=status.state,
        level=status.level,
        understood=cast.maybe(status.understood),
        problems=list(dict.fromkeys(map(cast.write, status.problems))),  # one library may fail both ways
        paces=PACES,
        voices=equipment.voices,
        speakers=equipment.speakers,
        microphones=equipment.microphones,
        engines=equipment.engines,
        hint=cast.maybe(equipment.hint),
        check=_check(equipment.check, cast) if equipment.check else None,
        expecting=table.listening.expecting,
        tuning=table.evening.tuning,
        offer=others[0] if others and struggling else None,
    )


def _conversation(table: Table, cast: Cast) -> shapes.ConversationView:
    conversation, phrases = table.conversation, table.room.help()
    useful = spoken.suggestions(table) if conversation.is_suggesting else []
    suggestions = [cast.write(phrases[key][0]) for key in useful if key in phrases]
    return shapes.ConversationView(
        conversation.is_attentive, conversation.awaits_request, conversation.last_reply, suggestions
    )


def _check(check: Check, cast: Cast) -> shapes.CheckView:
    trials = [
        shapes.TrialView(
            cast.write(each.words),
            {by: cast.write(what) for by, what in each.understood.items()},
            each.passed,
        )
        for each in check.trials
    ]
    return shapes.CheckView(cast.maybe(check.say), trials, cast.maybe(check.verdict))
