"""The editor of an entry or a journal page, and its drafts."""
