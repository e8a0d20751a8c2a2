"""The `turnto` command."""

from turnto.cli.main import main

__all__ = ["main"]
