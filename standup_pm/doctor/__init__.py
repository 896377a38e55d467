"""The checks of `standup-pm doctor`. None changes the ledger, a channel's bank or anything in Slack."""
