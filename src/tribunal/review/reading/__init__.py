"""Reading what people and models hand in.

What these return is recorded as an input, and no recount calls them, so they are free to improve.
"""
