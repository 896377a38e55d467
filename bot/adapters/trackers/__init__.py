"""Read-only clients for GitHub, Jira and Linear, behind one interface."""
