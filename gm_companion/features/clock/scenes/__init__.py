"""Scenes, each of which can be halted while the others go on."""
