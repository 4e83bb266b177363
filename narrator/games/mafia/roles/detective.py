from narrator.games.mafia.resolution import Night, NightRole
from narrator.games.mafia.role import Player, Settings
from narrator.words import Line


class Detective(NightRole):
    """Learns whom another player visited or, in classic Mafia, their side."""

    name = "Detective"
    tags = ("town_random", "town_investigative")
    makes_findings = True

    def card(self, settings: Settings) -> Line:
        return self.line("card_sides" if settings.detective_learns_side else "card")

    def act(self, player: Player, target: Player, night: Night) -> None:
        night.visits[player] = target

    def learn(self, player: Player, target: Player, night: Night) -> None:
        if night.town.settings.detective_learns_side:
            event_id, finding = "side_learned", Line(f"event.is_{target.role.side}", target=target.seat)
            player.knows[target] = target.is_mafia
        elif host := night.visits.get(target):
            event_id, finding = "visited_by", Line("event.visited", target=target.seat, host=host.seat)
            player.saw_visits.append((target, host))
        else:
            event_id, finding = "visited_by", Line("event.stayed_home", target=target.seat)
        night.happened.append(night.event(event_id, finding, [player]))
