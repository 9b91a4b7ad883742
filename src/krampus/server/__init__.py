"""The web host of the table service: routes, security, storage, worker processes and the local network."""
