"""The recursion of `hashlife.PlainHashLife.future`, on a stack that can be left and resumed.

The stack has a frame for each level, and a frame works on many nodes at once: `frames` has its
stages, and `joining` says why that is faster. The same futures are worked out as by the plain
recursion, in another order. All that is in use is on the stack, so between two calls the tables
may grow or lose garbage.
"""

from functools import cache
from typing import Any

from tesela.kernels import U
from tesela.kernels.jit import helper, kernel
from tesela.life.engines.compiled.hashlife import frames
from tesela.life.engines.compiled.hashlife.blocks import BLOCK_LEVEL, run_bit_blocks
from tesela.life.engines.compiled.hashlife.joining import join_all
from tesela.life.engines.compiled.hashlife.state_blocks import STATE_BLOCK_LEVEL, run_state_blocks
from tesela.life.engines.compiled.hashlife.store import USED, HashTable
from tesela.life.storage.tiles import Array

SPARE = frames.MOST_REQUESTS + 1  # more records of either kind than one turn of the loop can use


@helper
def when(level: int, power: int, phase: int) -> int:
    """What marks a memo as good for this leap. A small node goes as far as it can in any leap."""
    return 1 + phase + 2 * min(power, level - 2)


@cache
def resume_for(many_states: bool) -> Any:
    """The kernel for one kind of leaf. The compiler drops the other kind's branch."""
    block_level = STATE_BLOCK_LEVEL if many_states else BLOCK_LEVEL

    @kernel(_nrt=False)
    def resume(
        nodes: HashTable,
        leaves: HashTable,
        stack: Array,
        requests: Array,
        level: int,
        power: int,
        phase: int,
        rule: Any,
        scratch: Any,
        room: tuple[int, int],
        effort: int,
    ) -> int:
        """Work on a leap of 2**power generations from the frame at `level`; give the new level.

        The top frame waits for one part, the root. The work stops when that is known, when a table
        has used its `room`, or the `effort` is spent: one for each request, and for each gate run.
        """
        while effort > 0 and nodes.counts[USED] <= room[0] and leaves.counts[USED] <= room[1]:
            frame = stack[U(level)]
            if frame.waiting:
                level -= 1
                frames.take_batch(nodes, frame, stack[U(level)])
                continue
            if level == len(stack) - 1:
                break
            if frame.width == 1:
                frames.remember(nodes, frame, when(level, power, phase))
                frames.recall(nodes, stack[U(level + 1)], when(level, power, phase))
                level += 1
                continue

            # In a short leap the nine go all the way, and the four only give their middles.
            wants_middles = frame.width == 9 and power < level - 2
            if level == block_level:
                count = frames.ask_for_blocks(nodes, frame, requests)
            elif frame.width == 0:
                count = frames.ask_for_nine(nodes, frame, requests)
            elif frame.width == 9:
                count = frames.ask_for_four(nodes, frame, requests)
            else:
                count = frames.ask_for_one(nodes, frame, requests)
            effort -= count

            if level == block_level or (wants_middles and level - 1 == block_level):
                steps = 0 if wants_middles else 1 << min(power, block_level - 2)
                if many_states:
                    run_state_blocks(leaves, requests, count, frame.parts, steps, rule, scratch)
                else:
                    run_bit_blocks(
                        leaves, requests, count, frame.parts, steps, rule, phase, scratch
                    )
                    effort -= count * rule.sizes[phase]
                continue
            if wants_middles:
                frames.narrow_to_middles(nodes, requests, count)
            join_all(nodes, requests, count, frame.parts)
            if frame.width > 1 and not wants_middles:
                frames.wait_for_all(frame)
                frames.recall(nodes, frame, when(level - 1, power, phase))
        return level

    return resume
