"""What each `learnbounds homework` command does."""
