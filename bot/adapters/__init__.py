"""The outside world: the ledger, memory, the model, Slack, the job queue and files."""
