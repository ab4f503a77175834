"""What a PDF holds, according to Poppler's tools."""

import io
import re
import subprocess

import numpy as np
from PIL import Image

from tests.support import debian


def _run(program, *arguments):
    command = [debian(program, "poppler-utils"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def pdf_pages(path):
    """The text of each page."""
    return _run("pdftotext", "-layout", "-enc", "UTF-8", path, "-").decode().split("\f")[:-1]


def pdf_size(path):
    """The first page's width and height, in whole points."""
    size = re.search(rb"Page size: +([\d.]+) x ([\d.]+)", _run("pdfinfo", path))
    return round(float(size[1])), round(float(size[2]))


def pdf_image(path, page=1):
    """Rows by columns by red, green and blue."""
    drawn = _run("pdftoppm", "-r", 100, "-f", page, "-l", page, path)
    return np.asarray(Image.open(io.BytesIO(drawn)))
