"""Pure rules. They are given the time and do no I/O."""
