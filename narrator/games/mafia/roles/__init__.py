"""The roles, in the order in which they act."""

from narrator.games.mafia.role import Role
from narrator.games.mafia.roles.bodyguard import Bodyguard
from narrator.games.mafia.roles.citizen import Citizen
from narrator.games.mafia.roles.detective import Detective
from narrator.games.mafia.roles.doctor import Doctor
from narrator.games.mafia.roles.godfather import Godfather
from narrator.games.mafia.roles.mafioso import Mafioso

ROLES: dict[str, type[Role]] = {
    role.name: role for role in (Citizen, Doctor, Bodyguard, Godfather, Mafioso, Detective)
}
FALLBACK = Citizen.name
"""For a seat with no tag, or whose tag no role can fill."""
