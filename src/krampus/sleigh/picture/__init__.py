"""Any state of the sleigh race, for a terminal or a notebook."""
