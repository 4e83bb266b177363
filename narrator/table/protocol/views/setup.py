"""The game, deck and options: open to change in the lobby, and for reference in play."""

from collections.abc import Sequence

from msgspec.structs import asdict

from narrator.game import Deck, Game, Option, Value
from narrator.table.protocol import controls
from narrator.table.protocol.views import shapes
from narrator.table.table import Table
from narrator.words import Line, Words


def setup_view(table: Table, words: Words) -> shapes.SetupView:
    game, conductor, lobby, players = table.current.game, table.conductor, table.lobby, len(table.players)
    deck, options = table.current.deck_and_options()
    chosen = [f"house_rule.{rule.name}.{options[rule.name]}" for rule in game.house_rules]
    house_rules = [Line(key) for key in chosen if key in words.lines]
    view = shapes.SetupView(
        title=game.title(),
        scenery=game.scenery,
        rules=[words.render(line) for line in (*words.paragraphs("rules"), *house_rules)],
        games=[]
        if table.is_playing
        else [_box(each, each.name == game.name) for each in table.current.games.values()],
        deck=[_role(game, words, role, deck) for role in game.cards if role in deck or not conductor],
        deck_size=game.deck_size(deck, players),
        options=[
            _option(words, rule, options[rule.name], () if conductor else rule.values)
            for rule in game.rules_for(deck)
        ],
        ways=[
            shapes.WayView(name, words.render(Line(f"way.{name}")), on)
            for name, on in asdict(table.current.way).items()
            if name in game.ways
        ],
    )
    if misfit := controls.misfit(table):
        offers = [shapes.OfferView(name, words.render(remedy.label)) for name, remedy in misfit[1].items()]
        view.misfit = shapes.MisfitView(words.render(misfit[0].why), offers)
    if (conductor or not misfit) and (line_up := game.line_up(players, options)):
        view.line_up = words.render(line_up)
    if conductor:
        return view
    view.problem = view.misfit.problem if view.misfit else None
    view.warnings = [] if misfit else [words.render(line) for line in lobby.review()]
    view.deck_edited, view.setup_name = lobby.setup.chosen_deck is not None, lobby.choices.setup_name
    view.shelves = [
        shapes.ShelfView(words.render(Line(f"shelf.{name}")), roles) for name, roles in game.shelves().items()
    ]
    if balance := game.balance(deck, players):
        view.balance = shapes.BalanceView(round(balance.lean, 2), words.render(balance.label))
    if game.takes_own_file:
        view.upload = shapes.UploadView(words.render(Line("own_file")), lobby.choices.filename)
    return view


def _box(game: type[Game], chosen: bool) -> shapes.BoxView:
    blurb = game.words().render(Line("blurb"))
    return shapes.BoxView(game.name, game.title(), blurb, game.players[0], game.players[-1], chosen)


def _role(game: type[Game], words: Words, role: str, deck: Deck) -> shapes.RoleView:
    title, text = (words.render(Line(f"{role}.{part}")) for part in ("name", "card"))
    return shapes.RoleView(role, title, text, deck.get(role, 0), game.cards[role])


def _option(words: Words, rule: Option, value: Value, choices: Sequence[Value]) -> shapes.OptionView:
    def label(value: Value) -> str:
        key = f"options.{rule.name}.{str(value).lower()}"
        return words.render(Line(key if key in words.lines else f"options.{rule.name}.any", value=value))

    offered = [shapes.ValueView(each, label(each)) for each in choices]
    return shapes.OptionView(rule.name, label("label"), value, rule.picks_deck, label(value), offered)
