"""The pictures beside a campaign: taking them in, and reading them."""
