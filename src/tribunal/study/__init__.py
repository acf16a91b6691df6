"""Studies: measuring whether a panel helps."""
