import pytest

from tests.party import Transcript

ROLES = ("werewolf", "hunter", "seer", "villager", "villager", "villager", "villager", "werewolf")


@pytest.fixture
def village(party):
    """Plays a known deal on to an ask. Left alone, the wolves eat Gus first."""

    def make(key, *, can_hear=False, **options):
        return party(8, room=Transcript(can_hear=can_hear), **options).start(*ROLES).play_until(key)

    return make
