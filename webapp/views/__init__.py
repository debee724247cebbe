"""From a scene to what the templates draw: sentences, coordinates and states. No HTML."""
