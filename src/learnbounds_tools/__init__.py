"""The command line, and the code that turns the notebooks into a site. No chapter imports it."""
