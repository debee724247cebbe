"""What each panel shows of a moment."""
