"""The triage plan on the Field tab."""
