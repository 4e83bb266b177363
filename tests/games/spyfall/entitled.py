"""What the rules of Spyfall entitle a viewer to know. All else must be hidden from them."""


def entitled(game, viewer):
    rounds = game.series.rounds
    return [public(each) for each in rounds], viewer is not None and [card(each, viewer) for each in rounds]


def public(played):
    return {
        "listed": played.listed,
        "accusers": set(played.accusers),
        "accusation": played.accusation,
        "caught": played.indicted == played.spy,
        "truth": played.ending and (played.ending, played.spy, played.location, played.jobs, played.guess),
    }


def card(played, me):
    return "spy" if me == played.spy else (played.location, played.jobs.get(me))
