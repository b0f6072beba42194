"""A running order, from a spreadsheet and back to one."""
