"""All that is kept on disk: saves, the library, memory and settings."""
