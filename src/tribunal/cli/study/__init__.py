"""The commands for studies."""
