"""The web server: HTTP and WebSocket routes, middleware, and the page."""
