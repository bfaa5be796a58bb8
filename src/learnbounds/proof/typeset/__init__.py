"""What a reader is shown. It is trusted to say what was checked, and can prove nothing."""
