"""What runs in the reader's browser. It needs no library that the checker does without."""
