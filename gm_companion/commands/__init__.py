"""Words to changes. Each command is declared once, and its parsing, completion and help come from that."""
