"""Runs a released command on its test data, and notes what every later release has to repeat."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The layer that writes one outermost record of a capture, or in UDP those of one datagram.
OUTERMOST = {"rf": "datagram", "samp": "udp", "gro": "datagram", "nexus": "stream", "uo": "packet"}
# These have several right encodings, so that the bytes need not be the vector's own.
SAME_MEANING = {("nexus", "awps"), ("uo", "compressed")}
# A value for each kind of flag that lists none.
EXAMPLES = {
    "ADDRESS[:PORT]": "192.0.2.7:7777",
    "KEY=VALUE": "encoding=windows-1251",
    "LAYER": "packet",
    "NAME": "chat",
    "PORT=PROTOCOL": "7777=samp",
    "PROTOCOL": "samp",
}


class Release:
    def __init__(self, binary: Path, testdata: Path) -> None:
        self.binary, self.testdata = binary, testdata

    def run(self, name: str, arguments: list[str], given: str = "") -> Json:
        done = subprocess.run([self.binary, *arguments], input=given, cwd=self.testdata, capture_output=True, text=True)
        return {"id": name, "arguments": arguments, "input": given, "status": done.returncode, "output": done.stdout}

    def runs(self) -> Iterator[Json]:
        options_of: dict[str, list[str]] = {}
        for file in sorted(self.testdata.glob("vectors/*.jsonl")):
            for vector in map(json.loads, file.read_text().splitlines()):
                options = [f"--option={key}={value}" for key, value in vector.get("options", {}).items()]
                if "capture" in vector:
                    options_of[Path(vector["capture"]).name] = options
                else:
                    yield from self.runs_of_vector(vector, options)
        for capture in sorted(self.testdata.glob("captures/*")):
            yield from self.runs_of_capture(capture.name, options_of.get(capture.name, []))

    def runs_of_vector(self, vector: Json, options: list[str]) -> Iterator[Json]:
        place = ["-p", vector["protocol"], "-l", vector["layer"], "-d", vector["direction"], *options]
        decoded = self.run(vector["id"], ["decode", *place, "--format=json", "--spans"], vector["hex"])
        encoded = self.run(f"{vector['id']}, encoded", ["encode", *place], decoded["output"])
        is_exact = encoded["output"].strip() == vector["hex"]
        assert is_exact or (vector["protocol"], vector["layer"]) in SAME_MEANING, encoded
        yield from (decoded, encoded)

    def runs_of_capture(self, name: str, options: list[str]) -> Iterator[Json]:
        dissected = self.run(name, ["dissect", f"captures/{name}", *options, "--format=json", "--spans"])
        yield dissected
        yield self.run(f"{name}, summed up", ["stats", f"captures/{name}", *options, "--format=json"])
        packets: dict[tuple[int, str, str], str] = {}
        for line in dissected["output"].splitlines(keepends=True):
            record = json.loads(line)
            key = (record["frame"], record["protocol"], record["direction"])
            packets[key] = packets.get(key, "") + line
        for (frame, protocol, direction), records in packets.items():
            place = ["-p", protocol, "-l", OUTERMOST[protocol], "-d", direction, *options]
            encoded = self.run(f"{name}, frame {frame} encoded", ["encode", *place], records)
            # Some records encode only together with those of other packets.
            if encoded["status"] == 0:
                yield encoded

    def flags(self) -> Iterator[str]:
        """A command line for each flag and each of its listed values."""
        commands = re.findall(r"^  (?!help|gamewire)(\w+) ", self.run("", ["-h"])["output"], re.MULTILINE)
        for command in ["", *commands]:
            text = self.run("", [*command.split(), "-h"])["output"]
            for listed in re.findall(r"^  [<[]\w+[]>] .*possible\s+values:([^]]+)", text, re.MULTILINE):
                yield from (f"{command} {choice}" for choice in listed.replace(",", " ").split())
            entry = r"^ +(?:(-\w), )?(--[\w-]+)(?: <(\S+)>)?(.*(?:\n {8,}.*)*)"
            for short, long, value, summary in re.findall(entry, text, re.MULTILINE):
                listed = re.search(r"possible\s+values:([^]]+)", summary)
                for choice in listed[1].replace(",", " ").split() if listed else [EXAMPLES[value] if value else ""]:
                    yield from (f"{command} {flag} {choice}".strip() for flag in (short, long) if flag)

    def names(self) -> Iterator[str]:
        """Each protocol's layers and options, as `list` has them."""
        for section in self.run("", ["list"])["output"].split("\n\n"):
            for kind, name in re.findall(r"^  (layer|option) +(\S+)", section, re.MULTILINE):
                yield f"{section.split(':')[0]} {kind} {name}"
