"""The routes. The page uses the same ones that any program may."""

from standoff.server.routes import games, live, looking_back, people, play, tables

ROUTERS = [module.router for module in (games, tables, play, people, looking_back, live)]
