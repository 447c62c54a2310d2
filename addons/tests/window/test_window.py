"""The real window, driven by clicks and keys, and read from what it has drawn."""

import gc
import os
import shutil
import subprocess
import sys
import threading
import time

import pytest
from runner import run_python
from terminal import PATIENCE

from addons.window import advice, boards, keys
from mastermind import Board, parse_code

needs_window = pytest.mark.window


@pytest.fixture(scope="module")
def display():
    """The name of a display, or None where the system has just one."""
    pytest.importorskip("tkinter", reason="this Python has no Tkinter", exc_type=ImportError)
    if sys.platform != "linux" or not shutil.which("Xvfb"):
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            pytest.skip("there is no display, and Xvfb is not installed")
        yield os.environ.get("DISPLAY")
        return
    # Tk stays connected until Python exits, and then -terminate ends the server.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-terminate"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    name = f":{int(server.stdout.readline())}"
    server.stdout.close()
    sys.modules["tkinter"].Tk(name).destroy()
    yield name


class Player:
    def __init__(self, display, board, secret):
        import tkinter

        from addons.window.window import Window

        self.root, self.errors, self.clock = tkinter.Tk(display), [], 0
        self.root.report_callback_exception = lambda *error: self.errors.append(error)
        self.window = Window(self.root, board, parse_code(secret, board))
        self.canvas = self.window.canvas
        self.wait_for("Mastermind")

    def texts(self):
        self.root.update()
        items = [item for item in self.canvas.find_all() if self.canvas.type(item) == "text"]
        return {item: self.canvas.itemcget(item, "text") for item in items}

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while not any(text in shown for shown in self.texts().values()):
            assert time.monotonic() < deadline, self.texts()
            time.sleep(0.005)

    def center(self, *target):
        self.root.update()
        left, top, right, bottom = self.window.pen.targets[target]
        return {"x": (left + right) // 2, "y": (top + bottom) // 2}

    def drag(self, start, end, milliseconds_later=1000):
        start, end = self.center(*start), self.center(*end)
        self.clock += milliseconds_later
        self.canvas.event_generate("<Button-1>", time=self.clock, **start)
        self.canvas.event_generate("<B1-Motion>", **end)
        self.canvas.event_generate("<ButtonRelease-1>", **end)

    def click(self, kind, number=0):
        self.drag((kind, number), (kind, number))

    def press(self, *keys):
        for key in keys:
            self.canvas.focus_force()
            self.root.update()
            self.canvas.event_generate(f"<{key}>" if "-" in key else f"<Key-{key}>")

    def draft(self):
        """The letters that are drawn in the holes of the current row."""
        letters = ""
        for hole in range(self.window.view.game.board.pegs):
            x, y = self.center("hole", hole).values()
            texts = self.texts()
            letters += (
                "".join(texts.get(item, "") for item in self.canvas.find_overlapping(x, y, x, y))
                or "."
            )
        return letters


@pytest.fixture
def open_window(display):
    players = []

    def start(secret="3632", **board):
        players.append(Player(display, Board(**board), secret))
        return players[-1]

    yield start
    errors = [error for player in players for error in player.errors]
    while players:
        players.pop().root.destroy()
    gc.collect()  # Tk's objects must not be collected later, on the solver's thread.
    assert not errors


@needs_window
def test_a_game_with_the_mouse(open_window):
    player = open_window()
    player.wait_for("1,296 codes are still possible.")
    assert [*player.texts().values()].count("?") == 4
    for color in 0, 0, 4:
        player.click("color", color)
    assert ("Check", 0) not in player.window.pen.targets
    player.click("hole", 2)
    assert player.draft() == "RR.."
    player.drag(("color", 1), ("hole", 3))
    player.click("color", 1)
    assert player.draft() == "RRGG"
    player.click("Check")
    player.wait_for("1 black, 0 white · 256 codes left")
    player.click("old peg", 3)
    for color in 2, 5, 2:
        player.click("color", color)
    player.click("Check")
    for text in (
        "Cracked in 2 guesses!",
        "About as good as the best guess",
        "That is the code",
        "Won 1 of 1, averaging 2.0",
    ):
        player.wait_for(text)
    assert "?" not in player.texts().values()


@needs_window
@pytest.mark.parametrize(
    ("colors", "sentence"),
    [(6, "It wins 0.53 guesses sooner"), (7, "At worst it leaves 582 codes, yours 1,296")],
)
def test_a_better_guess_is_compared_like_with_like(open_window, colors, sentence):
    player = open_window(colors=colors)
    player.press(*"1111", "Return", "Control-n")
    player.wait_for(sentence)
    assert "Better:R" in "".join(player.texts().values())
    assert not any("left" in text for text in player.texts().values())


@needs_window
def test_a_game_with_the_keyboard_and_a_running_score(open_window):
    player = open_window(attempts=1)
    player.press("r", "2", "x", "9", "n", "B", "Return")
    assert player.draft() == "RGB."
    player.press("BackSpace", "Left", "Left", "y")
    assert player.draft() == "YG.."
    player.press("Left", "Delete", "o", "o", "o", "p")
    assert player.draft() == "YOOO"
    player.press("Return")
    player.wait_for("Out of attempts")
    player.press("n")
    player.wait_for("Attempt 1 of 1")
    player.wait_for("Won 0 of 1")


@needs_window
def test_giving_up_shows_the_code_and_the_review(open_window):
    player = open_window()
    player.press(*"1123", "Return")
    player.click("Give up")
    player.drag(("New game", 0), ("New game", 0), milliseconds_later=100)
    for text in "You gave up", "Won 0 of 1", "As good as the best guess":
        player.wait_for(text)
    assert "?" not in player.texts().values()
    for _ in range(2):
        player.click("New game")
    player.wait_for("Attempt 1 of 10")
    player.wait_for("Won 0 of 1")


@needs_window
def test_a_hint_is_marked_undone_and_counted_apart(open_window):
    player = open_window()
    player.press("p", "h")
    player.wait_for("This is a hint")
    player.press("h")
    player.wait_for("Ctrl-Z brings your row back")
    player.press("Control-z")
    assert player.draft() == "P..."
    player.press("h")
    player.wait_for("This is a hint")
    player.press("Return", *"3632", "Return")
    for text in "That is the code", "This was a hint", "With hints, won 1 of 1":
        player.wait_for(text)
    assert not any("As good" in text or "Won" in text for text in player.texts().values())


@needs_window
def test_each_board_has_a_score_of_its_own(open_window):
    player = open_window()
    player.press(*"3632", "Return")
    for target in ("Board", 0), ("named", 2), ("Play", 0):
        player.click(*target)
    player.wait_for("Large board\nNo games finished yet")
    assert player.window.view.game.board == Board(5, 8, 12)
    for target in ("Board", 0), ("pegs", -1), ("attempts", 1), ("repeats", 0), ("Play", 0):
        player.click(*target)
    assert player.window.view.game.board == Board(4, 8, 13, repeats=False)
    player.press("Control-b", "Down", "Down", "r", "Return")
    player.wait_for("Standard board\nWon 1 of 1")
    assert player.draft() == "...."


@pytest.mark.parametrize(
    ("last", "size", "step"),
    [
        (Board(pegs=2), "pegs", -1),
        (Board(pegs=8), "pegs", 1),
        (Board(colors=2), "colors", -1),
        (Board(colors=10), "colors", 1),
        (Board(attempts=1), "attempts", -1),
        (Board(attempts=99), "attempts", 1),
        (Board(colors=4, repeats=False), "colors", -1),
    ],
)
def test_ones_own_board_stops_at_each_limit(last, size, step):
    before = boards.stepped(last, size, -step)
    assert before != last
    assert boards.stepped(before, size, step) == boards.stepped(last, size, step) == last


@needs_window
def test_a_repeated_row_warns_first_and_the_count_can_be_hidden(open_window):
    player = open_window()
    player.press(*"1122", "Return", *"1122", "Return")
    player.wait_for("You played this in row 1")
    player.wait_for("Attempt 2 of 10")
    player.press("Return")
    player.wait_for("Attempt 3 of 10")
    player.wait_for("256 codes are")
    player.click("Count")
    assert not any("256" in text for text in player.texts().values())


@needs_window
def test_a_peg_dragged_away_is_removed_and_the_keypad_works(open_window):
    player = open_window()
    player.press(*"123")
    player.drag(("hole", 0), ("Hint", 0))
    assert player.draft() == ".GB."
    player.press("KP_Right", "KP_Delete", "Mod1-r", "Control-r", "Mod4-r")
    assert player.draft() == "..B."


@pytest.mark.parametrize(
    ("event", "name"),
    [
        (("N", "\x0e", 0x4 | 0x2, "x11"), "Ctrl-n"),
        (("n", "n", 0x8, "aqua"), "Ctrl-n"),
        (("r", "r", 0x8, "x11"), ""),
        (("r", "r", 0x8, "win32"), "r"),
        (("r", "r", 0x20000, "win32"), ""),
        (("r", "®", 0x10, "aqua"), ""),
        (("KP_1", "1", 0x10, "x11"), "1"),
        (("KP_Enter", "\r", 0, "x11"), "Return"),
    ],
)
def test_modifiers_and_locks_on_each_system(event, name):
    assert keys.key_name(*event) == name


@needs_window
@pytest.mark.parametrize(("attempts", "last_shown"), [(12, "12"), (30, "18")])
def test_as_many_rows_are_shown_as_fit(open_window, attempts, last_shown):
    player = open_window("12345", pegs=5, colors=8, attempts=attempts)
    player.root.geometry("700x760")
    player.root.update()
    assert str(max(int(text) for text in player.texts().values() if text.isdecimal())) == last_shown


@needs_window
def test_a_hint_fills_the_row_and_the_window_works_meanwhile(open_window, monkeypatch):
    go_on, next_guess = threading.Event(), advice.next_guess
    monkeypatch.setattr(advice, "next_guess", lambda *given: go_on.wait() and next_guess(*given))
    player = open_window()
    player.click("Hint")
    player.wait_for("Thinking")
    player.press("p")
    assert player.draft() == "P..."
    go_on.set()
    player.wait_for("still possible")
    assert player.draft() == "RRGB"


@needs_window
def test_the_largest_board_fits_plays_and_scrolls(open_window):
    player = open_window("12345678", pegs=8, colors=10, attempts=30)
    player.wait_for("No hints here: 8 pegs in 10 colors make 100,000,000 codes")
    assert player.root.winfo_width() < player.root.winfo_screenwidth()
    assert player.root.winfo_height() < 0.9 * player.root.winfo_screenheight()
    player.press(*[*"0" * 8, "Return", "Return"] * 13, "l")
    assert (player.draft(), player.window.view.top) == ("L.......", 2)
    player.canvas.event_generate("<Button-4>")
    assert player.window.view.top == 1
    player.press("Next", "Next", "Next")
    assert "30" in player.texts().values()
    player.click("scroll")
    assert player.window.view.top == 9
    for _ in range(3):
        player.window.glide(0x10000 - player.window.pen.unit // 2 - 1)
    assert player.window.view.top == 10


@needs_window
def test_it_scales_with_the_window(open_window):
    player = open_window("12", pegs=2, colors=2)
    player.root.geometry("1300x760")
    player.root.update()
    large = player.window.pen.targets["hole", 0]
    player.root.geometry("650x380")
    player.click("color", 1)
    small = player.window.pen.targets["hole", 0]
    assert (large[2] - large[0] > 1.8 * (small[2] - small[0]), player.draft()) == (True, "G.")


@needs_window
def test_closing_during_a_search_exits(display):
    program = """if True:
        import tkinter
        from addons.window import __main__, advice

        def search_for_ever(*_):
            searching.append(True)
            while True:
                pass

        def close_during_search(root):
            while not searching:
                root.update()
            root.after(0, root.destroy)
            mainloop(root)

        searching, mainloop, advice.possible_codes = [], tkinter.Tk.mainloop, search_for_ever
        tkinter.Tk.mainloop = close_during_search
        __main__.main([])
    """
    run = run_python(["-c", program], environment={"DISPLAY": display or ""}, seconds=PATIENCE)
    assert (run.status, run.stderr) == (0, "")


@pytest.mark.parametrize(
    "lack",
    ["sys.modules['tkinter'] = None", "os.environ['DISPLAY'] = ''"][
        : 2 if sys.platform == "linux" else 1
    ],
)
def test_with_no_tkinter_or_no_display_one_line_points_to_the_script(lack):
    run = run_python(
        ["-c", f"import os, sys; {lack}; from addons.window.__main__ import main; main()"]
    )
    assert (run.status, run.stderr.count("\n")) == (1, 1)
    assert run.stderr.endswith("python mastermind.py\n")
