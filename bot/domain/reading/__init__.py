"""Reading an update by rule."""
