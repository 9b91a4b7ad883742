"""How other devices reach the server: addresses, listening sockets, links and room codes."""
