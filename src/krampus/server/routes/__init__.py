"""The HTTP and WebSocket routes. They only parse, dispatch and answer. docs/api.md describes them."""
