"""Reading what people write, by rule. No I/O."""
