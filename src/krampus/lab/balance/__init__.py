"""The balance report: what many games between bots say about a pack of the mall."""
