"""What Werewolf and Mafia have in common."""
