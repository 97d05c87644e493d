"""`outside_engine.py PROTOCOL`: another author's engine, which never has a move to offer."""

import json
import sys

for line in sys.stdin:
    match sys.argv[1]:
        case "gtp":
            print("= resign\n" if line.startswith("genmove") else "= \n", flush=True)
        case "oppai":
            reply = {"command": json.loads(line)["command"], "put": True, "moves": []}
            print(json.dumps(reply), flush=True)
        case "kropla" if line.strip() != "END":
            print(line[: line.rindex(")") + 1], flush=True)
        case _:
            break
