"""What several features ask of a campaign: a purse, XP, the catalogue, who is at the event."""
