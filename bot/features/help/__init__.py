"""The introduction, `/pm help`, `/pm status` and `/pm workload`."""
