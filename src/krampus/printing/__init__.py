"""Print-and-play PDFs."""
