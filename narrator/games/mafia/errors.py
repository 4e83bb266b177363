"""The library's one error, and the checks that raise it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from narrator.refusal import Refusal


class MafiaError(Refusal, ValueError):
    """A config, player, state or target that cannot be used. The message says where, and why."""


@contextmanager
def as_mafia_error() -> Iterator[None]:
    """For what the shared reading of files refuses."""
    try:
        yield
    except Refusal as refusal:
        raise MafiaError(refusal.why) from None


def typed(value: object, kind: Any, place: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise MafiaError(f"{place}: {str(error).replace('`$.', '`').replace('`$', '`')}.") from None
