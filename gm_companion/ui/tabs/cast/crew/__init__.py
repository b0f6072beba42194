"""The Cast tab's Crew page."""
