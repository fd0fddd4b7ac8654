"""The routes. The page uses the same ones that any program may."""

from standoff.server.routes import desk, games, host_tools, lab, play, replay, tables, websocket

ROUTERS = [
    module.router for module in (games, tables, play, host_tools, replay, desk, lab, websocket)
]
