"""What the three games' editors share: a document, its undo and its storage, links and files."""

from abc import ABC, abstractmethod
from collections import Counter, deque
from contextlib import suppress
from itertools import islice
from typing import ClassVar, Generic

from tesela import progress
from tesela.cleaning import printable
from tesela.documents.document import AnyState, Document
from tesela.documents.library import Library, Listing, new_copy
from tesela.documents.states import MALFORMED, Fields
from tesela.documents.stores import Store
from tesela.errors import InputError, TeselaError
from tesela.i18n import _
from tesela.render import wire
from tesela.scene import Animation, Scene
from tesela.web import recognising
from tesela.web.request import Request

_SLIP = 3  # changes
_reported: set[str] = set()  # damaged documents, which not every new tab need hear about


class Editor(ABC, Generic[AnyState]):
    """An action reads `state`, and hands the next one to `add`, `add_move` or `switch_to`.

    What an editor holds never changes in place, so `perform` can put it all back.
    """

    KIND: type[AnyState]
    ACTIONS: ClassVar[tuple[str, ...]] = (
        *("show", "open", "start", "load", "save", "link"),
        *("undo", "redo", "back", "recent", "reopen", "delete"),
    )
    # Whether the link of a stored document leads back to it. Otherwise a link gives its start.
    LINKS_RESUME: ClassVar[bool] = False

    def __init__(self, store: Store) -> None:
        self.library = Library(store, self.KIND)
        self._document: Document[AnyState] | None = None
        self._copy = new_copy()
        self._safe: Document[AnyState] | None = None  # as the store has it, or its link makes it
        self._replaced: tuple[AnyState, ...] = ()  # work that is still to be set aside
        self._gesture: tuple[str, Document[AnyState]] | None = None  # and what it has made
        self._watched: tuple[Animation, ...] = ()

    # What each game provides.

    @abstractmethod
    def made(self, request: Request) -> AnyState:
        """The state that some settings, or a link, describe."""

    @abstractmethod
    def parsed(self, contents: bytes, name: str, request: Request) -> AnyState:
        """The state that a file holds."""

    @abstractmethod
    def show(self, request: Request) -> wire.Data:
        """All that the page needs to show the present state."""

    @abstractmethod
    def link(self, request: Request) -> wire.Data: ...

    @abstractmethod
    def title(self, summary: Fields) -> str:
        """A stored document, in a few words."""

    # Changing the document.

    def perform(self, request: Request) -> wire.Data:
        """An action that fails, or is stopped, leaves everything as it was."""
        action = getattr(self, request.choice("action", self.ACTIONS))
        before = dict(vars(self))
        try:
            result: wire.Data = action(request)
        except BaseException:
            vars(self).update(before)
            raise
        if self._document is None:
            return result
        return {**result, "canUndo": self._document.can_undo, "canRedo": self._document.can_redo}

    @property
    def document(self) -> Document[AnyState]:
        return self._document or self._begin(self.made(Request({})))

    @property
    def state(self) -> AnyState:
        return self.document.state

    def _begin(self, state: AnyState) -> Document[AnyState]:
        """A new document is stored at its first change, so looking at a link leaves nothing."""
        self._document = self._safe = Document(state)
        self._copy = new_copy()
        return self._document

    def add(self, state: AnyState, request: Request) -> None:
        """The requests of one gesture, such as a stroke or a run, add one state between them."""
        self._keep_undone_work()
        gesture = request.text("gesture")
        goes_on = bool(gesture) and self._gesture == (gesture, self.document)
        self._document = self.document.amended(state) if goes_on else self.document.added(state)
        self._gesture = gesture, self._document

    def add_move(self, move: object) -> None:
        self._keep_undone_work()
        self._document = self.document.amended(self.state.after(move))

    def switch_to(self, state: AnyState) -> None:
        """Add a state that owes nothing to the last. Work that it replaces is listed on its own."""
        if self._document is None:
            self._document = Document(state)
            return
        self._keep_undone_work()
        if self.state.is_work:
            self.set_aside(self.state)
        self._document = self.document.added(state)

    def _keep_undone_work(self) -> None:
        """A change ends redo. To undo a slip is to want it gone, but more may have been a look."""
        if self.document.undone_changes > _SLIP and (furthest := self.document.furthest()).is_work:
            self.set_aside(furthest)

    def set_aside(self, state: AnyState) -> None:
        self._replaced += (state,)

    def store(self) -> None:
        while self._replaced:
            self.library.set_aside(self._replaced[0])
            self._replaced = self._replaced[1:]
        if self._document is not None and self._document is not self._safe:
            self._copy = self.library.save(self._document, self._copy)
            self._safe = self._document

    @property
    def document_name(self) -> str:
        """The tab remembers it, to find the document after a reload if it was stored by then."""
        return self._copy.name

    # Actions on the document.

    def start(self, request: Request) -> wire.Data:
        self.switch_to(self.made(request))
        return self.show(request)

    def load(self, request: Request) -> wire.Data:
        self.switch_to(recognising.read(self.KIND.GAME, self.parsed, request))
        return self.show(request)

    def undo(self, request: Request) -> wire.Data:
        self._document = self.document.undone()
        return self.show(request)

    def redo(self, request: Request) -> wire.Data:
        self._document = self.document.redone()
        return self.show(request)

    def back(self, request: Request) -> wire.Data:
        self._document = self.document.taken_back()
        return self.show(request)

    # Opening a tab.

    def open(self, request: Request) -> wire.Data:
        """Go on with the tab's own `document`, or else the latest, unless a `link` asks otherwise.

        After a reload the link is only the tab's `own` address, which serves if nothing is stored.
        """
        link = request.part("link") if request.has("link") else None
        if self._document is None and request.has("document"):
            self._try_to_open(request.text("document"))
        if self._document is None:
            self._open_afresh(link)
        elif link and not request.flag("own") and not self._is_at(link):
            self.switch_to(self._linked(link))
        return self.show(request)

    def _open_afresh(self, link: Request | None) -> None:
        resumes = link is None or self.LINKS_RESUME or link.flag("partial")
        self._open_latest()
        is_there = link is None or (self._document is not None and self._is_at(link))
        if is_there and not resumes and self.state.is_work and self.document.can_undo:
            progress.inform(_("This is where the link starts. Your work on it is under Recent."))
        if link and not (is_there and resumes):
            self._begin(self._linked(link))

    def _open_latest(self) -> None:
        if self._replaced:  # it is the latest, but the store would not take it
            self._begin(self._replaced[-1])
            return
        try:
            listings = self.library.recent()
        except TeselaError as error:
            progress.note(str(error))
            return
        if listings and listings[-1].fault and listings[-1].name not in _reported:
            _reported.add(listings[-1].name)
            progress.note(listings[-1].fault)
        if listings and not listings[0].fault:
            self._try_to_open(listings[0].name)

    def _try_to_open(self, name: str) -> None:
        try:
            if self.library.has(name):
                self._open(name)
        except TeselaError as error:
            progress.note(str(error))

    def _open(self, name: str) -> None:
        self._document, self._copy = self.library.open(name)
        self._safe = self._document if self._copy.revision else None

    def _is_at(self, link: Request) -> bool:
        setup = self.link(link)["setup"]
        return all(link.text(name) == str(value) for name, value in setup.items())

    def _linked(self, link: Request) -> AnyState:
        if link.flag("partial"):
            message = _("this was too large for its link; open it from its file or from Recent.")
            raise InputError(message)
        return self.made(link)

    # The recent documents.

    def recent(self, request: Request) -> wire.Data:
        entries = [self._described(listing) for listing in self.library.recent()]
        _number_namesakes(entries)
        return {"recent": entries}

    def _described(self, listing: Listing) -> wire.Data:
        title = listing.fault or listing.name
        with suppress(*MALFORMED):
            title = printable(self.title(listing.summary or {}))
        is_open = listing.name == self._copy.name
        return {
            "name": listing.name,
            "saved": listing.saved // 1000,
            "title": title,
            "open": is_open,
        }

    def reopen(self, request: Request) -> wire.Data:
        """The document left behind is in the store. If it could not be stored, undo leads to it."""
        if self._document is self._safe:
            self._open(request.text("name"))
        else:
            document, _copy = self.library.open(request.text("name"))
            self.switch_to(document.state)
        return self.show(request)

    def delete(self, request: Request) -> wire.Data:
        if request.text("name") == self._copy.name:
            raise InputError(_("this one is on the board; open another before deleting it."))
        self.library.delete(request.text("name"))
        return self.recent(request)

    # Animations.

    def reels(self, *animations: Animation) -> wire.Data:
        self._watched = animations
        return {"reels": [wire.reel(animation) for animation in animations]}

    def frame(self, request: Request) -> Scene | None:
        """The frame that the page is showing in place of the board, if it names one."""
        if not (request.has("frame") and self._watched):
            return None
        animation = self._watched[request.whole("reel", 0, 0, len(self._watched) - 1)]
        frames = islice(animation, request.whole("frame", 0, 0, 10**9) + 1)
        return deque(frames, maxlen=1).pop()


def _number_namesakes(newest_first: list[wire.Data]) -> None:
    """Two documents may have the same title, so each after the oldest gets a number."""
    seen: Counter[str] = Counter()
    for entry in reversed(newest_first):
        title = entry["title"]
        seen[title] += 1
        if seen[title] > 1:
            entry["title"] = f"{title} ({seen[title]})"
