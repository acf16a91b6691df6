"""Paper studies: whether review makes a paper better, in the eyes of a blind judge."""
