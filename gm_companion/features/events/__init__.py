"""Starting and ending events, and the downtime between them."""
