"""How a good player sizes up the mall. The bots and the effects share it."""
