"""Decision studies: a single model, a vote and the panel, on cases whose outcome is known."""
