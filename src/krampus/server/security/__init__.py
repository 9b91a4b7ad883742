"""What guards the server as a whole. Who may do what at a table is decided in `tables.permissions`."""
