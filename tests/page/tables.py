"""Tables at a known moment, made through the server's routes."""

from tests.forum.threads import small
from tests.support.serving import TableClient, ok

SHERIFF = "W. Kid - [5/5]/()/(0)/(Gun 2, Shoot, Duel, Stagecoach)"


def hosted(server, names, **table):
    """The first of the names is the host."""
    client = TableClient(server, **table)
    for name in names:
        is_host = not client.tokens
        answer = client.post("seats", client.host if is_host else None, name=name, host=is_host)
        client.tokens[name] = ok(answer)["token"]
    return client


def sheriffs_turn(server, names=("Ann", "Bob"), **table):
    """Bang. Ann is the host and the Sheriff, and is to move. Bob can answer a Duel."""
    opening = small(ann=SHERIFF, bob="R. Doolan - [4/4]/()/(0)/(Shoot)")
    return hosted(server, names, opening=opening, **table).start()


def plain_shotgun(server, names=("Ann", "Bob"), clock=None, **rules):
    """No items, and live shells only. Returns the table, and the names in their seats' order."""
    rules = {"items": False, "blanks_per_player": 0, **rules}
    table = hosted(server, names, game="shotgun", players=len(names), rules=rules, clock=clock)
    return table, table.start().view()["view"]["names"]
