"""Attempts to break the checker. `make audit` runs them all; docs/audit.md has the method."""
