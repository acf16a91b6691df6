"""Finding prior work, and looking references up."""
