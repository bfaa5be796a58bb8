"""The build: from the chapters to the site and the PDF."""
