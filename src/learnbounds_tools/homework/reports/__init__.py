"""The pages and files that are made from the records."""
