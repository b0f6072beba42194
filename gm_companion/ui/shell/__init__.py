"""The window, and all that stays put around the tabs: the clock, the command bar, the alarms and the rail."""
