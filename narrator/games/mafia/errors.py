"""The library's one error, and the check of types that raises it."""

from typing import Any

import msgspec

from narrator.refusal import Refusal


class MafiaError(Refusal, ValueError):
    """A config, player, state or target that cannot be used. The message says where, and why."""


def typed(value: object, kind: Any, place: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise MafiaError(f"{place}: {str(error).replace('`$.', '`').replace('`$', '`')}.") from None
