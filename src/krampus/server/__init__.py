"""Tables on the web: seats, storage, routes and bots."""
