"""Readers for formats other than our own. Each gives a Book."""
