"""Milestones and sprints: their dates, the work that belongs to them, and whether they will hold."""
