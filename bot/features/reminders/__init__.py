"""Reminding people to post their update."""
