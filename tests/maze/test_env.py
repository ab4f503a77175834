import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tesela import Board, TeselaError, maze

NAME = "tesela.envs:tesela/Maze-v0"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"board": Board(3, cells="hex", shape="hexagon"), "braid": 0.5, "render_mode": "ansi"},
        {"board": Board(4, cells="triangle", surface="klein"), "observation": "cell"},
    ],
)
def test_it_passes_gymnasiums_checks(options):
    env = gymnasium.make(NAME, **options).unwrapped
    check_env(env, skip_render_check=True)
    assert env.action_masks().any()


def test_rewards_are_costs_and_a_wall_wastes_a_step():
    env = gymnasium.make(NAME, maze=maze.from_array([[2, 0, 3]], costs=[[1, 5, 2]]))
    planes, info = env.reset(seed=0)
    assert info["action_mask"].tolist() == [0, 1, 0, 0]
    assert planes[0].tolist() == [[0, 1, 0, 0, 0, 1], [0, 1, 0, 1, 0, 0], [0, 0, 0, 1, 1, 0]]
    outcomes = [env.step(action)[1:4] for action in (0, 1, 1)]
    assert outcomes == [(-1, False, False), (-5, False, False), (-2, True, False)]


def test_the_vector_environment_equals_single_ones_side_by_side():
    options = {"num_envs": 3, "board": Board(3), "max_steps": 30}
    native = gymnasium.make_vec(NAME, **options)
    plain = gymnasium.make_vec(NAME, vectorization_mode="sync", **options)
    assert np.array_equal(native.reset(seed=5)[0], plain.reset(seed=5)[0])
    endings = np.zeros(2)
    for actions in np.random.default_rng(1).integers(0, 4, (300, 3)):
        ours, theirs = native.step(actions), plain.step(actions)
        assert all(map(np.array_equal, ours[:4], theirs[:4]))
        endings += np.sum(ours[2:4], axis=1)
    assert endings.all()


@pytest.mark.parametrize(
    "options",
    [{"maze": [[2, 3]], "board": Board(2)}, {"max_steps": 0}, {"generator": "x"}, {"maze": [[9]]}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(TeselaError):
        gymnasium.make(NAME, **options)
