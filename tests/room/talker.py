from tests.soundcard import speech, wait_until

PACES = (150, 135, 165, 150, 125, 175)
"""People repeat themselves too. How often that is needed is measured by the benchmarks."""


class Talker:
    """Someone at the table, who talks to the narrator and watches its screen."""

    def __init__(self, follower, card, voice="en-us"):
        self.follower, self.card, self.voice = follower, card, voice

    @property
    def view(self):
        return self.follower.view

    def say(self, words, until):
        for pace in PACES:
            wait_until(lambda: not self.card.sounding(1.2), "the narrator to finish", seconds=90)
            self.card.play(speech(words, self.voice, words_a_minute=pace))
            try:
                return wait_until(lambda: until(self.view), seconds=6)
            except TimeoutError:
                continue
        raise AssertionError(f"{words!r} was not heard; last understood: {self.view['sound']['understood']}")

    def count(self, words, **counts):
        def is_read_back(view):
            shown = {row["label"]: row["count"] for row in view["tally"]["rows"] if row["count"]}
            return view["tally"]["stage"] == "confirming" and shown == counts

        wait_until(lambda: self.view["tally"], "the vote")
        self.say(words, until=is_read_back)

    def vote_out(self, name, yes="yes"):
        self.say(yes, until=lambda view: not view["tally"] or view["tally"]["stage"] == "closing")
        wait_until(
            lambda: any(seat["out"] and seat["name"] == name for seat in self.view["seats"]), "the verdict"
        )
