"""The kinds of argument that a command can declare."""
