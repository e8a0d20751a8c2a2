"""The compass plan: the places seen, laid out with north at the top."""
