"""From an accepted request to the disk, and back from a backup or another copy."""
