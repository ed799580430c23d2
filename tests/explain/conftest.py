import json

import pytest

from dicebook.browser.panel import respond


@pytest.fixture(scope="session")
def ask():
    """Send a request as the panel does."""

    def send(game, do, values=None, odds=True, **more):
        request = {"game": game, "do": do, "values": values or {}, "odds": odds} | more
        return json.loads(respond(json.dumps(request)))

    return send
