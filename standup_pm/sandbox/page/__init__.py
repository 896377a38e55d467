"""A web page on which to use the sandbox as one would use Slack."""

from standup_pm.sandbox.page.server import serve_page

__all__ = ["serve_page"]
