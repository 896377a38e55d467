"""Loading past history from exports, and testing the ranking on it."""
