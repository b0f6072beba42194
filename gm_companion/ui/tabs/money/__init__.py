"""The Money tab: the converter, and the purses."""
