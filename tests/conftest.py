import itertools
import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from narrator import lines
from tests.mirror import small_mirror
from tests.party import Party

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

os.environ["NARRATOR_NO_DOWNLOAD"] = "1"  # no table that a test opens goes to the internet by itself
os.environ["LANGUAGE"] = "en"  # whatever the laptop speaks


def pytest_itemcollected(item):
    """The quick loop never looks into these folders, so a test there must be found by its marker."""
    for folder in ("any_table", "browser", "room", "sealed", "webkit", "windows"):
        if item.nodeid.startswith(f"tests/{folder}/"):
            item.add_marker(folder)


@pytest.fixture(autouse=True)
def english_again():
    yield
    lines.use(lines.ENGLISH)


@pytest.fixture
def party(tmp_path):
    """Makes tables, each with a data folder of its own."""
    numbers = itertools.count()
    with ExitStack() as closing:

        def make(*arguments, **keywords):
            party = Party(tmp_path / f"table{next(numbers)}", *arguments, **keywords)
            closing.callback(party.close)
            return party

        yield make


@pytest.fixture
def mirror(monkeypatch):
    """Where every model is a small zip file, and all downloads go."""
    with small_mirror(monkeypatch) as mirror:
        yield mirror
