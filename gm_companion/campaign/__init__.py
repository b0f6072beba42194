"""The state of one campaign, its clock, and the change from one state to the next."""
