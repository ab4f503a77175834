"""The user's own work. A pattern, a maze or a game is a list of states and a place in it.

document                the list: every change adds a state, and undo and redo move along it
states                  what every state can do, and the records that states are stored as
life, maze, game2048    each game's state
running, resizing       a Life pattern at another generation, and on another board
selection, positions    a part of a Life pattern, and where it lies
library, scores         what is kept in a store: documents, and 2048's best scores
stores, folder          where the bytes go: any store, and the user's data folder
"""
