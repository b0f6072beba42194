"""Spreadsheets, read as rows of text and written from them. What the text means is for `features/rosters`."""
