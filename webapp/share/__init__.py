"""The step shown, for other people."""
