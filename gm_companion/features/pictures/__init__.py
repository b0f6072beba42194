"""Pictures, portraits, and maps with pins."""
