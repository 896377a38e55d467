"""Slack's Web API and the shapes of its payloads."""
