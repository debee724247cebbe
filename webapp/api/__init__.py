"""The same searches as JSON."""
