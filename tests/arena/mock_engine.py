"""An external engine for tests: `mock_engine.py PROTOCOL BEHAVIOUR [LOG]`.

It plays the edge of the sheet from the top left, where no dot can be enclosed, and resigns or
offers no move once the edge is full. A behaviour other than `correct` sets in at its second move.
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from string import ascii_letters

protocol, behaviour, *log = sys.argv[1:]
width = height = asked = 0
taken = set()
BURN = "import time\nwhile time.process_time() < 0.1: pass"


def say(text):
    print(text, flush=True)


def note(text):
    for path in log:
        with Path(path).open("a") as file:
            print(text, file=file)


def think():
    global asked
    asked += 1
    if behaviour == "burn":
        exec(BURN.replace("0.1", str(time.process_time() + 0.1)))
    if behaviour == "idle" or (behaviour == "burn" and asked == 3):
        return None
    if asked == 2:
        if behaviour == "crash":
            sys.exit("out of cheese")
        if behaviour == "hang":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            note(f"pids {os.getpid()} {child.pid}")
            time.sleep(600)
        if behaviour == "illegal":
            return min(taken)
        if behaviour == "garbage":
            say("(;what\n" if protocol == "kropla" else "what\n")
        while behaviour == "flood":
            sys.stdout.write("x" * 100_000)
    points = ((x, y) for y in range(height) for x in range(width))
    edge = ((x, y) for x, y in points if x in (0, width - 1) or y in (0, height - 1))
    return next((point for point in edge if point not in taken), None)


def gtp(line):
    global width, height
    command, *words = line.split()
    if command == "kropki-rules":
        return "? unknown command\n"
    if command == "boardsize":
        width, height = map(int, words[0].split(":"))
    if command in ("play", "set_position"):
        taken.update((int(x) - 1, height - int(y)) for x, y in re.findall(r"(\d+)-(\d+)", line))
    if command != "genmove":
        return "= \n"
    point = think()
    taken.add(point)
    return f"a line of its log\n= {point[0] + 1}-{height - point[1]}\n" if point else "= resign\n"


def oppai(line):
    global width, height
    request = json.loads(line)
    reply = {"command": request["command"]}
    if request["command"] == "Init":
        width, height = request["width"], request["height"]
    elif request["command"] == "PutPoint":
        taken.add((request["coords"]["x"], request["coords"]["y"]))
        reply["put"] = behaviour != "refuse"
    else:
        point = think()
        reply["moves"] = [{"coords": {"x": point[0], "y": point[1]}, "weight": 1}] if point else []
    return json.dumps(reply)


def kropla(line):
    global width, height
    if line == "END":
        sys.exit()
    game = line[: line.rindex(")")]
    width, height = map(int, re.search(r"SZ\[(\d+):(\d+)", game).groups())
    taken.update(tuple(map(ascii_letters.index, dot)) for dot in re.findall(r"\[([a-z]{2})", game))
    point = think()
    colour = "BW"[(game.count(";") - 1) % 2]
    node = f";{colour}[{ascii_letters[point[0]]}{ascii_letters[point[1]]}]" if point else ""
    return f"a line of its log\n{game}{node})"


if behaviour == "launch":
    sys.exit(subprocess.call([sys.executable, __file__, protocol, "burn"]))
if behaviour == "exit-at-once":
    sys.exit(3)
for request in sys.stdin:
    note(request.strip())
    say({"gtp": gtp, "oppai": oppai, "kropla": kropla}[protocol](request.strip()))
