"""Gymnasium environments. Importing this registers them; the manual describes each.

>>> import gymnasium
>>> env = gymnasium.make("tesela.envs:tesela/2048-v0")
>>> observation, info = env.reset(seed=1)
>>> observation.shape, info["afterstates"].shape
((4, 4), (4, 4, 4))
"""

from tesela.errors import import_extra

_register = import_extra("gymnasium", "rl").register
_register(
    "tesela/2048-v0",
    entry_point="tesela.envs.game2048:Game2048Env",
    vector_entry_point="tesela.envs.game2048:Game2048VectorEnv",
)
_register(
    "tesela/Maze-v0",
    entry_point="tesela.envs.maze:MazeEnv",
    vector_entry_point="tesela.envs.maze:MazeVectorEnv",
)
