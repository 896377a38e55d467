"""The project manager itself."""
