"""The private nudge about workload, and the hand-over that can follow."""
