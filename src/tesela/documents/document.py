"""A list of states and a place in it."""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from tesela.documents import limits
from tesela.documents.states import Record, State

AnyState = TypeVar("AnyState", bound=State)


@dataclass(frozen=True, eq=False)
class Document(Generic[AnyState]):
    """A document never changes: each method returns another, so one that fails changes nothing.

    The states before and after the present one are held as records, which are compressed.
    """

    state: AnyState
    before: tuple[Record, ...] = ()
    after: tuple[Record, ...] = ()

    @property
    def records(self) -> tuple[Record, ...]:
        return (*self.before, self.state.record, *self.after)

    def added(self, state: AnyState) -> Self:
        """After a change. Whatever had been undone can no longer be redone."""
        left = self.state.without_undone()
        before = _newest((*self.before, left.record))
        return replace(self, state=replace(state, inherited=state.made), before=before, after=())

    def amended(self, state: AnyState) -> Self:
        """After a move, or more of the change that made the present state, such as a stroke."""
        return replace(self, state=state, after=())

    @property
    def can_undo(self) -> bool:
        return bool(self.before or self.state.made)

    @property
    def can_redo(self) -> bool:
        return bool(self.after or self.state.undone_moves)

    @property
    def undone_changes(self) -> int:
        return len(self.after) + len(self.state.undone_moves)

    def furthest(self) -> AnyState:
        """The state that redoing everything leads to."""
        state = self.state.of_record(self.after[-1]) if self.after else self.state
        return state.at_move(len(state.moves))

    def undone(self) -> Self:
        """Without the last change, whether that was a move or a whole state."""
        if self.state.made > self.state.inherited or not self.before:
            return self.taken_back()
        return self._at_earlier_state()

    def taken_back(self) -> Self:
        """Like `undone`, but a game that was opened loses one move, and is not closed again."""
        if self.state.made:
            return replace(self, state=self.state.at_move(self.state.made - 1))
        return self._at_earlier_state() if self.before else self

    def _at_earlier_state(self) -> Self:
        earlier = self.state.of_record(self.before[-1])
        after = (self.state.record, *self.after)
        return replace(self, state=earlier, before=self.before[:-1], after=after)

    def redone(self) -> Self:
        if self.state.undone_moves:
            return replace(self, state=self.state.at_move(self.state.made + 1))
        if not self.after:
            return self
        later = self.state.of_record(self.after[0])
        before = (*self.before, self.state.record)
        return replace(self, state=later, before=before, after=self.after[1:])


def _newest(records: tuple[Record, ...]) -> tuple[Record, ...]:
    """As many of the last records as the limits allow, and at least one."""
    records = records[-limits.STATES.most :]
    counted: set[str] = set()
    size = 0
    for newer, record in enumerate(reversed(records)):
        size += sum(len(record.parts[name]) for name in record.parts.keys() - counted)
        counted.update(record.parts)
        if newer and size > limits.HISTORY_BYTES.most:
            return records[-newer:]
    return records
