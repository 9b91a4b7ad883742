"""Everything about a table, with no server: `TableService` is the way in, and `ports` lists what it is handed."""
