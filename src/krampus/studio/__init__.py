"""What the card studio's page asks of Python: its forms, a draft's faults and faces, and bots' games of it."""
