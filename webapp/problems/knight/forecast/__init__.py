"""How the knight's plain search ends, found without running it. See docs/forecast.md."""
