"""One file for each command of `standup-pm`."""
