"""Answering questions, with evidence."""
