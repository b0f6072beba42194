"""The tray in the window: waiting lines and open doubts."""
