"""The routes. The page uses the same ones that any program may."""

from standoff.server.routes import desk, games, host_tools, lab, play, replay, tables, websocket

_MODULES = games, tables, play, host_tools, replay, desk, lab, websocket
ROUTES = [route for module in _MODULES for route in module.router.routes]
