"""Work that takes longer than a frame. It runs in the background, and gives way to playback."""
