"""The command line, and the code that turns the notebooks into a site. No chapter imports it."""

import learnbounds  # noqa: F401  (it keeps the released import paths working, ours too)
