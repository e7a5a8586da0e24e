"""Starts Clew. To read the code, begin at one of these:

the game loop            App.run and App.frame    game/screens/shell/app.py
one push or pop a frame  Playback.advance         game/screens/parts/playback.py
the stack solver         step                     game/solvers/backtrack.py
a player's move          Walk.move                game/play/walk.py
the commands             COMMANDS                 game/cli/dispatch.py
"""

from game.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
