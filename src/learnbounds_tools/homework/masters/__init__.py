"""A master, and the notebooks that are issued from it."""
