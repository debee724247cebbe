"""From a link, and what the reader just asked for, to the scene that the player shows."""
