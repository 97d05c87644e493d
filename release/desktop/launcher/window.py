"""The small window that shows that Kropki runs. Closing it quits."""

import tkinter as tk
from pathlib import Path
from tkinter import font, ttk

from .launch import Launch

_POLL_MS = 50
# As in the page's base.css. Lengths are in points, which grow with the screen's density.
_PAPER, _INK, _ACCENT, _PRESSED = "#fdfcf7", "#22262e", "#1d4db5", "#163b8c"
_TEXT_WIDTH = "280p"


class Window(tk.Tk):
    def __init__(self, launch: Launch, words: dict[str, str]) -> None:
        # By this class, Linux desktops match the window with its menu entry.
        super().__init__(className="Kropki")
        self._launch, self._words = launch, words
        self.title("Kropki")
        self.resizable(False, False)
        self._icon = tk.PhotoImage(file=Path(__file__).with_name("icon.png"))
        self.iconphoto(True, self._icon)
        self._set_styles()
        self._lay_out()
        self.bind_class("TButton", "<Return>", "%W invoke")
        self.after(_POLL_MS, self._follow_launch)

    def _set_styles(self) -> None:
        family = font.nametofont("TkDefaultFont").actual("family")
        style = ttk.Style()
        # The native themes do not take colours.
        style.theme_use("clam")
        style.configure(".", background=_PAPER, foreground=_INK, font=(family, 10))
        style.configure("Heading.TLabel", font=(family, 14, "bold"))
        style.configure("TButton", padding=("10p", "5p"), relief="raised")
        style.configure("TButton", lightcolor=_PAPER, darkcolor=_PAPER)
        style.configure("Main.TButton", lightcolor=_ACCENT, darkcolor=_ACCENT, bordercolor=_ACCENT)
        style.configure("Main.TButton", background=_ACCENT, foreground="white", focuscolor="white")
        style.map("Main.TButton", background=[("disabled", _PAPER), ("active", _PRESSED)])

    def _lay_out(self) -> None:
        words, frame = self._words, ttk.Frame(self, padding="14p")
        frame.pack()
        frame.columnconfigure(1, minsize=_TEXT_WIDTH)
        ttk.Label(frame, image=self._icon).grid(rowspan=2, padx=(0, "14p"), sticky="n")
        self._heading = ttk.Label(frame, text=words["starting"], style="Heading.TLabel")
        self._about = ttk.Label(frame, text=words["about"], wraplength=_TEXT_WIDTH)
        # Where no browser opens, a person can still type this.
        self._address = ttk.Label(frame, foreground=_ACCENT)
        buttons = ttk.Frame(frame)
        for row, widget in enumerate((self._heading, self._about, self._address, buttons)):
            widget.grid(row=row, column=1, pady="3p", sticky="ew")
        self._open = ttk.Button(buttons, text=words["open"], command=self._launch.open_browser)
        self._open.configure(style="Main.TButton", state="disabled")
        self._quit = ttk.Button(buttons, text=words["quit"], command=self.destroy)
        self._quit.pack(side="right")
        self._open.pack(side="right", padx="8p")

    def _follow_launch(self) -> None:
        """Only the window's own thread may touch it, so it asks instead of being told."""
        launch = self._launch
        if not launch.ended:
            if launch.url and self._open.instate(["disabled"]):
                self._show_running(launch.url)
            self.after(_POLL_MS, self._follow_launch)
        elif launch.fault:
            self._show_fault(launch.fault)
        else:
            self.destroy()

    def _show_running(self, url: str) -> None:
        self._heading.configure(text=self._words["running"])
        self._address.configure(text=url)
        self._open.configure(state="normal")
        self._open.focus()

    def _show_fault(self, fault: str) -> None:
        self._heading.configure(text=self._words["failed"])
        self._about.configure(text=fault)
        self._address.destroy()
        self._open.destroy()
        self._quit.focus()
