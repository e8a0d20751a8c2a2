"""The line front ends: `--plain` for people and screen readers, `--json` for scripts."""
