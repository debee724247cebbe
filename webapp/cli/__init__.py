"""The command line. Heavy libraries are imported inside the commands, so `--help` is instant."""
