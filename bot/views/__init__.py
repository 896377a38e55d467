"""What people see: Block Kit built from the domain's values."""
