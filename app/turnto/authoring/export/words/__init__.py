"""Putting a book’s rules into words, for a reader who has dice and no referee."""
