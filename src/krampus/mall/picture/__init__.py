"""Any state of the mall, for a terminal or a notebook."""
