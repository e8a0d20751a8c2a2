"""The fixed content of a game: books, rule sets and rule files, and how they are read and checked."""
