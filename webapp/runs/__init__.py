"""From what a person typed, or a link carries, to a Run."""
