"""Runs a submission: in a sandbox, within limits, with its answers judged apart from it."""
