"""Real ears on the virtual sound card, with a list of what they have heard."""

from tests.soundcard import wait_until
from voice.heard import Expectation, Player
from voice.hearing.ears import Ears
from voice.hearing.phrases import Phrases
from voice.models import MODELS, models_folder

BEN, CLARA = Player(2, "Ben"), Player(3, "Clara")
TALLY = Expectation("tally", (Player(1, "Anna"), BEN, CLARA))
CONFIRM = Expectation("confirm")

# Lines that would be obeyed if a player said them, each with the question that it would answer.
TEMPTING_LINES = [
    ("Narrator, pause.", Expectation()),
    ("Ben three, Clara two.", TALLY),
    ("Is that right? Yes, or no.", CONFIRM),
    ("Yes.", CONFIRM),
    ('The game is paused. Say "narrator, resume".', Expectation()),
    ("Three.", Expectation("count")),
]
STORY = (
    "Night falls on the village, and one by one the candles go out. "
    "Far off in the hills something howls, and something nearer answers it. "
    "Bar your doors, close your eyes, and hope that the morning finds you. "
)


class Listener:
    def __init__(self, speaker):
        self.heard = []
        for model in ("whisper", "meaning"):
            MODELS[model].fetch(models_folder())
        phrases = Phrases.load(models=models_folder())
        self.ears = Ears("whisper", models_folder(), phrases, speaker, self.on_heard)

    def on_heard(self, heard, expectation):
        self.heard.append((heard, expectation))

    def __enter__(self):
        self.ears.start()
        wait_until(lambda: self.ears.status.state == "listening", "the model to load", seconds=600)
        return self

    def __exit__(self, *_):
        self.ears.close()
