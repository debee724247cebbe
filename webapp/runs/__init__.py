"""From what a person typed, or a link carries, to values: numbers, squares, boards and runs."""
