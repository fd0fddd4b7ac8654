"""The table server: HTTP and WebSocket routes, live tables, their store, and the page."""
