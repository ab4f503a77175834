"""A hint for a person at a terminal, with what its numbers mean."""

from tesela.game2048.playing.session import Session


def explained_advice(session: Session) -> str:
    """The session's hint, and on the next line what its values mean."""
    advice = session.advice()
    return advice if session.game.over else f"{advice}\n{session.scale.meaning}"
