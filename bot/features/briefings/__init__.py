"""The private morning brief."""
