"""The mathematics on numbers: complexities, classes, tail bounds and finite problems."""
