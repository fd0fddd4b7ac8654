"""The routes. The page uses the same ones that any program may."""

from standoff.server.routes import desk, games, lab, live, looking_back, people, play, tables

ROUTERS = [module.router for module in (games, tables, play, people, looking_back, desk, lab, live)]
