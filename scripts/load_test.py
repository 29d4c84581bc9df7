#!/usr/bin/env python3
"""Load `barpoint serve` from 64 clients with wrk, and print its rate, latency and memory (Linux)."""

import gzip
import json
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SECONDS = 10
# wrk sends the bodies in turn, so that the evaluation cache does not answer for the net.
SCRIPT = """
local bodies, sent = {}, 0
for line in io.lines("bodies") do bodies[#bodies + 1] = line end
function request()
  sent = sent % #bodies + 1
  return wrk.format("POST", nil, {["Content-Type"] = "application/json"}, bodies[sent])
end
"""


def figure(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    if not found:
        raise SystemExit(f"no {pattern!r} in:\n{text}")
    return found[1]


def main() -> None:
    rows = gzip.decompress((ROOT / "data/plays-cubeful.jsonl.gz").read_bytes()).splitlines()
    command = [str(ROOT / "target/release/barpoint"), "serve", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server,
    ):
        try:
            url = figure(r"(http\S+)", server.stderr.readline() if server.stderr else "") + "/v1/eval"
            Path(folder, "script.lua").write_text(SCRIPT)
            for ply in (0, 2, 0, 2):
                bodies = (json.dumps({"position": json.loads(row)["xgid"], "ply": ply}) for row in rows)
                Path(folder, "bodies").write_text("\n".join(bodies))
                load = ["wrk", "-t1", "-c64", f"-d{SECONDS}", "--latency", "--timeout", "30", "-s", "script.lua", url]
                report = subprocess.check_output(load, cwd=folder, text=True)
                if "Non-2xx" in report or "Socket errors" in report:
                    raise SystemExit(report)
                rate, tail = figure(r"Requests/sec:\s+(\S+)", report), figure(r"99%\s+(\S+)", report)
                memory = int(figure(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text()))
                print(f"{ply}-ply: {rate} requests a second, 99th percentile {tail}, {memory / 1024:.0f} MB")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
