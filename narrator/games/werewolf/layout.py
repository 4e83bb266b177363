"""What a deal has for all to see, beside the deck: the actor's props, and the manipulator's groups."""

import random
from dataclasses import replace

from narrator.game import Deal, Deck, Option, Options
from narrator.refusal import Refusal, unknown
from narrator.words import Line

DRAWN_PROPS = (
    "seer", "witch", "hunter", "defender", "little_girl", "fox", "raven", "bear_tamer", "knight", "elder",
    "idiot", "scapegoat", "judge",
)  # fmt: skip
PROPS = (*DRAWN_PROPS, "cupid", "wild_child", "wolf_hound", "pied_piper")
"""The last four can change who wins, so they are props only where the host says so."""
DRAWN = "drawn"
PROP_OPTIONS = [Option(f"prop_{number}", (DRAWN, *PROPS), card="actor") for number in (1, 2, 3)]
GROUPS = ("a", "b")


def option_labels() -> dict[str, str | Line]:
    return {f"options.{rule.name}.{prop}": Line(f"{prop}.name") for rule in PROP_OPTIONS for prop in PROPS}


def review(deck: Deck, options: Options) -> None:
    if "actor" in deck:
        chosen, undecided = _chosen_props(options)
        _check_props(chosen, deck)
        if len(_free_props(deck, chosen)) < undecided:
            raise Refusal(Line("refuse.no_props"))


def laid_out(deal: Deal, options: Options, rng: random.Random) -> Deal:
    """The groups are the two halves of the table, so that anyone can see them."""
    if "actor" in deal.deck:
        chosen, undecided = _chosen_props(options)
        deal = replace(deal, props=chosen + rng.sample(_free_props(deal.deck, chosen), undecided))
    if "manipulator" in deal.deck:
        players = len(deal.roles)
        deal = replace(deal, groups=[GROUPS[2 * seat // players] for seat in range(players)])
    return deal


def checked(deal: Deal) -> Deal:
    """A deal from a record, without the props or groups that nobody in it could use."""
    props = deal.props if "actor" in deal.deck else ()
    groups = deal.groups if "manipulator" in deal.deck else ()
    _check_props(list(props), deal.deck)
    if "manipulator" in deal.deck and (len(groups) != len(deal.roles) or set(groups) - set(GROUPS)):
        raise Refusal(Line("refuse.no_groups"))
    return replace(deal, props=props, groups=groups)


def _chosen_props(options: Options) -> tuple[list[str], int]:
    """Those that the host has named, and how many are left to chance."""
    named = [options[rule.name] for rule in PROP_OPTIONS if options[rule.name] != DRAWN]
    return named, len(PROP_OPTIONS) - len(named)


def _free_props(deck: Deck, chosen: list[str]) -> list[str]:
    return [prop for prop in DRAWN_PROPS if prop not in deck and prop not in chosen]


def _check_props(props: list[str], deck: Deck) -> None:
    for prop in props:
        if prop not in PROPS:
            raise unknown(Line("files.kind.prop"), prop, PROPS)
        if prop in deck or props.count(prop) > 1:
            raise Refusal(Line("refuse.prop_twice", prop=prop.replace("_", " ")))
