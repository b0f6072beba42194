"""The Cast tab: who is in the campaign, and their sheets."""
