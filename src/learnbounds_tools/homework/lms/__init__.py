"""What a course platform gives and takes: rosters, marks, submissions and import files."""
