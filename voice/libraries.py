"""Turns a sound library that will not load into a refusal that says how to mend it."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from narrator.refusal import Refusal
from narrator.words import Line

NOT_LIBRARIES = {"voice", "narrator", *sys.stdlib_module_names}


@contextmanager
def loading() -> Iterator[None]:
    """Wraps imports, or a library's first use, and nothing else: any failure is laid at a library's door."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # a native part that is missing shows as ImportError, OSError or worse
        raise Refusal(_remedy(error)) from error


def _remedy(error: Exception) -> Line:
    library, cause = _culprit(error), str(error).strip().partition("\n")[0]
    if "PortAudio library not found" in cause and sys.platform == "linux":
        return Line("voice.library.portaudio")
    if cause.startswith("DLL load failed"):
        return Line("voice.library.runtime", library=library)
    return Line("voice.library.broken", library=library, cause=cause)


def _culprit(error: Exception) -> str:
    """The library that was not found, or else the last that was entered."""
    entered = [frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__)]
    modules = [*entered, error.name if isinstance(error, ModuleNotFoundError) else None]
    packages = [module.partition(".")[0] for module in modules if module]
    return next((package for package in reversed(packages) if package not in NOT_LIBRARIES), "Python")
