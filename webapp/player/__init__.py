"""The one player: from a link and an action to a frame. Start with playing.py."""
