"""`kropki-desktop [FILE...]`"""

import sys
from pathlib import Path
from tkinter import TclError

from .launch import Launch
from .window import Window
from .words import system_language, words_in

if __name__ == "__main__":
    launch = Launch([Path(name) for name in sys.argv[1:]])
    try:
        window = Window(launch, words_in(system_language()))
    except TclError as error:
        sys.exit(f"kropki: cannot show a window ({error}); the command `kropki` needs none")
    with launch:
        window.mainloop()
