"""The top of the window: the clock, the command bar, and under them the reply, the alarms and any halt."""
