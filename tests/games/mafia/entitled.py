"""What the rules of Mafia entitle a viewer to know. All else must be hidden from them."""


def entitled(game, viewer):
    stage = game.stage
    if viewer is not None and stage.options["dead"] == "see_all" and not stage.players[viewer].alive:
        return object()  # everything, so no other game is its twin
    return public(stage), viewer is not None and private(stage, stage.town.players[viewer])


def public(stage):
    def shown(dead):
        return {"role": dead.role.name, "side": dead.role.side, "nothing": None}[stage.options["reveal"]]

    # The town hears a hit, a miss or a shootout, but neither who struck nor in what order.
    heard = [event.event_id.rpartition("_")[2] for event in stage.events.walk() if event.targets == ["*"]]
    return [(player.seat, shown(player)) for player in stage.town.players if not player.alive], sorted(heard)


def private(stage, me):
    family = [(each.seat, each.role.name) for each in stage.town.players if each.is_mafia and me.is_mafia]
    told = [event.message for event in stage.events.walk() if me.id in event.targets]
    return me.role.name, me.vests, family, told, repr(stage.findings.get(me.seat))
