"""From Slack's payloads to use cases."""
