"""Users' arrays, made regular where they enter, so that nothing inside has to doubt them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tesela.errors import InputError
from tesela.i18n import _


def regular(values: ArrayLike, what: str) -> NDArray[Any]:
    """Real numbers in C order and this machine's byte order. `what` names the argument.

    The result may be the user's own array, so it must not be written to.

    >>> regular(np.array([0, 255], np.uint8).view(bool), "walls").view(np.uint8).tolist()
    [0, 1]
    """
    array = _numbers(values, what)
    if array.dtype == np.bool_:
        # Pillow stores True as 255, which NumPy copies as it is and a kernel misreads.
        return np.asarray(array.view(np.uint8) != 0, order="C")
    native = array.dtype.newbyteorder("=")
    return np.require(array, native, ["C_CONTIGUOUS", "ALIGNED"])


def _numbers(values: ArrayLike, what: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
        if array.dtype == object:  # as a table library gives them
            array = np.asarray(array.tolist())
    except ValueError:
        message = _("the rows of {what} differ in length; make them all the same.")
        raise InputError(message.format(what=what)) from None
    if array.dtype.kind not in "biuf":
        message = _("found something other than plain numbers in {what}; give an array of numbers.")
        raise InputError(message.format(what=what))
    return array


def spread(starts: NDArray[Any], stops: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Every number in some ranges, and before it the index of its range.

    >>> [part.tolist() for part in spread(np.array([5, 9]), np.array([7, 10]))]
    [[0, 0, 1], [5, 6, 9]]
    """
    lengths = stops - starts
    index = np.repeat(np.arange(len(starts)), lengths)
    offsets = stops - np.cumsum(lengths)
    return index, np.arange(len(index)) + offsets[index]
