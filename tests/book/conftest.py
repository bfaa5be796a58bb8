import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from editors import PATIENCE


class SilentHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address(site):
    """The site at a sub-path, as on GitHub Pages."""
    handler = partial(SilentHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture
def page(browser, address, request):
    """It may ask nothing of another host, and no script may fail. A parameter is its device."""
    context, faults = browser.new_context(**getattr(request, "param", {})), []
    ours = (address, "file:", "blob:")
    context.asked = []
    context.set_default_timeout(PATIENCE)
    context.on("request", lambda request: context.asked.append(request.url))
    context.route(lambda url: not url.startswith(ours), lambda route: route.abort())
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert faults == [] and [x for x in context.asked if not x.startswith(ours)] == []
