"""Controls and layouts that know nothing of a campaign."""
