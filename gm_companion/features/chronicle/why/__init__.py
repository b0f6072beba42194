"""The story of a character's state, in words to read out. It says what the fold did, and decides nothing itself."""
