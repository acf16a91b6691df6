"""Many hearings at once: what each came to, their sum, their report, and two sets compared."""
