"""The Field tab: casualties, hits, first aid and timers."""
