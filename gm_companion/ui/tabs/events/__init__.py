"""The Events tab: starting and ending events, and the downtime between them."""
