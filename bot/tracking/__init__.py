"""Following work over time, and judging its risks, load and fit. No I/O."""
