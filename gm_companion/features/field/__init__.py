"""Wounds, first aid and Abilities, as the radio reports them."""
