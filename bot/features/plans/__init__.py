"""`/pm plan`: turning a brief into tasks with owners."""
