"""A web page on which to use the sandbox as one would use Slack."""

from sandbox.page.server import serve_page

__all__ = ["serve_page"]
