"""The Duels tab: the initiative board and rapier duels."""
