"""Tables: rosters, marks, and the files that a course platform imports."""
