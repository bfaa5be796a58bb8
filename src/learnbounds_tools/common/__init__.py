"""What the site and the homework both need."""
