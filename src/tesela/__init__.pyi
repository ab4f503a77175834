from . import game2048 as game2048
from . import lab as lab
from . import life as life
from . import maze as maze
from .errors import TeselaError as TeselaError
from .geometry import Board as Board
from .render import save_picture as save_picture

__version__: str
