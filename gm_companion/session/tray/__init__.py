"""The tray: lines that wait to be settled, the choices that would settle them, and what must be asked first."""
