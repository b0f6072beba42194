"""Words to requests: how a command is declared, its kinds of argument, and the call that its handler works on."""
