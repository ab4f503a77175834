"""Work that only the browser can do, and only in its own time.

Python cannot wait for it in the middle of a request. So the request is given up, which leaves
everything as it was, and is made again when the result is there. See static/errands.js.
"""

from typing import Any


class ErrandPending(BaseException):
    """It passes every handler of errors on its way out of the request."""


def result_of(errand: Any) -> Any:
    """What an errand of the browser's gave, or None if it failed."""
    if not errand.done:
        raise ErrandPending
    return errand.value
