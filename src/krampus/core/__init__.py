"""What every game shares: the game and bot protocols, chance, records and errors."""
