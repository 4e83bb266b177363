"""The lobby's form, in which the host makes things for a game."""

from narrator.forms import Field
from narrator.table.protocol.views import shapes
from narrator.table.table import Table
from narrator.words import Line, Words


def maker_view(table: Table, words: Words) -> shapes.MakerView | None:
    if table.conductor or not (form := table.lobby.form):
        return None
    return shapes.MakerView(
        title=words.render(Line("form.title")),
        add=words.render(Line("form.add")),
        fields=[_field(words, field) for field in form.fields],
        clashes=[shapes.ClashView(clash.when, words.render(clash.why)) for clash in form.clashes],
        entries=form.entries,
    )


def _field(words: Words, field: Field) -> shapes.FieldView:
    def worded(key: str) -> str:
        return words.render(Line(f"form.{field.name}.{key}"))

    choices = [
        shapes.MeaningView(each, worded(f"{each}.label"), worded(f"{each}.says")) for each in field.values
    ]
    return shapes.FieldView(field.name, worded("label"), field.longest, field.needs, choices)
