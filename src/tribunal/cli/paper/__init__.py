"""The commands for papers."""
