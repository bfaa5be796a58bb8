"""What a course folder stores."""
