"""2048's speed and strength. `environment` needs the extra `bench`.

The long rows run only when named: `players` and `strength` take a few minutes of CPU each,
`tables` about 30, and `long_training` about 45.
"""

import os
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import SEED, TESELA, best_times, main, peak_megabytes, process, released, report

from tesela import Board, game2048
from tesela.kernels.choice import forcing

BATCH = 1024


def environment():
    """Both choose a random legal action for every game, and start again the games that end.

    Choosing is inside both timings.
    """
    import gymnasium
    import jax
    import jax.numpy as jnp
    import pgx
    from pgx.experimental import auto_reset

    envs = gymnasium.make_vec("tesela.envs:tesela/2048-v0", BATCH)
    mask, random = envs.reset(seed=SEED)[1]["action_mask"], np.random.default_rng(SEED)
    # For each of the 16 masks, 12 actions in which its legal ones come equally often.
    legal = [[action for action in range(4) if bits >> action & 1] or [0] for bits in range(16)]
    choices = np.array([np.resize(row, 12) for row in legal]).ravel()

    def ours(steps=2000):
        nonlocal mask
        for luck in random.integers(12, size=(steps, BATCH), dtype=np.uint8):
            bits = mask.view("<u4")[:, 0] * 0x01020408 >> 24  # each game's four flags as a number
            mask = envs.step(choices.take(12 * bits + luck))[4]["action_mask"]

    peer, key = pgx.make("2048"), jax.random.PRNGKey(SEED)
    state = jax.jit(jax.vmap(peer.init))(jax.random.split(key, BATCH))

    @jax.jit
    def step(state, key):
        key, choose, spawn = jax.random.split(key, 3)
        actions = jax.random.categorical(choose, jnp.log(state.legal_action_mask.astype(float)))
        keys = jax.random.split(spawn, BATCH)
        return jax.vmap(auto_reset(peer.step, peer.init))(state, actions, keys), key

    def theirs(steps=100):
        nonlocal state, key
        for _ in range(steps):
            state, key = step(state, key)
        jax.block_until_ready(state)

    ours(200), theirs(1)
    seconds = best_times(ours, theirs)
    rate, peer_rate = 2000 * BATCH / seconds[0], 100 * BATCH / seconds[1]
    measured = f"{rate / peer_rate:.0f}x pgx ({rate / 1e6:.1f} million steps/s)"
    report("2048 vector environment, 1,024 games, random legal actions, warm", measured)


def training():
    """Both releases play the same games, and save the same weights."""
    settings = "--network", "large", "--method", "td", "--seed", SEED, "--jobs", 1
    with TemporaryDirectory() as folder:
        command = 2048, "train", *settings, "--out", Path(folder, "weights")
        warming, learning = (*command, "--games", 100), (*command, "--games", 20_000)
        process(TESELA, *warming)(), released("-m", "tesela", *warming)()
        rivals = process(TESELA, *learning), released("-m", "tesela", *learning)
        ours, theirs = best_times(*rivals, repeats=2)
    measured = f"{theirs / ours:.2f}x the release ({ours:.1f} s against {theirs:.1f} s)"
    report("TD training of the four 6-tuples, 20,000 games, one thread, whole process", measured)


def exact():
    with forcing(compiled=True):
        game2048.solve(Board(2))  # compiles
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = peak_megabytes(TESELA, 2048, "solve", "--size", 3)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    report("3x3 solved exactly", f"{seconds:.1f} s of CPU; {megabytes:,.0f} MB")


# The long rows.


def measure(name, player, games):
    with forcing(compiled=True):  # or one move would be played in plain Python, and warm nothing
        game2048.play_games(player, 1, seed=SEED, steps=1)
        began = time.process_time()
        results = game2048.play_games(player, games, seed=SEED)
    rate = results.moves.sum() / (time.process_time() - began)
    shares = (f"{tile} in {results.reached.get(tile, 0):.0%}" for tile in (2048, 16384, 32768))
    measured = (
        f"mean {results.mean_score:,.0f} ± {results.standard_error:,.0f}; "
        f"{', '.join(shares)}; "
        f"{1e6 / rate:,.1f} µs a move ({rate:,.0f} moves/s per core)"
    )
    report(f"2048, {name}, {games:,} games", measured)


def players():
    """Score against time per move."""
    for name, options, games in [
        ("random", {}, 10_000),
        ("greedy", {}, 10_000),
        ("montecarlo", {}, 10),
        ("expectimax", {"depth": 2}, 100),
        ("expectimax", {"depth": 3}, 30),
        ("ntuple", {"depth": 1}, 1000),
        ("ntuple", {"depth": 2}, 100),
    ]:
        label = name + "".join(f" at depth {depth}" for depth in options.values())
        measure(label, game2048.player(name, **options), games)


def strength():
    measure("the default player", game2048.player(), 100)


def tables():
    """Builds the tables in a temporary folder, which needs 2.3 GB, and plays with them."""
    with TemporaryDirectory() as folder:
        os.environ["TESELA_TABLES"] = folder
        began = time.perf_counter()
        megabytes = peak_megabytes(TESELA, 2048, "tables")
        seconds = time.perf_counter() - began
        size = game2048.build_tables().bytes
        measured = f"{seconds:.0f} s; {megabytes:,.0f} MB of memory; {size / 1e9:.2f} GB of disk"
        report("building the endgame tables, whole process", measured)
        measure("the tables player", game2048.player("tables"), 100)


def long_training():
    network = game2048.train(minutes=20, network="large", seed=SEED, jobs=2).network
    player = game2048.player(weights=network)
    measure("a network trained for 20 minutes on two cores", player, 100)


if __name__ == "__main__":
    quick = environment, training, exact
    long = players, strength, tables, long_training
    main(*quick, *(long if sys.argv[1:] else ()))
