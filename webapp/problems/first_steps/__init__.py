"""The first recursions: programs so small that they are simply run, and every step is kept."""
