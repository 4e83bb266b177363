"""Runs the phones' script under Node."""

import json
import subprocess
from pathlib import Path

from narrator.words import catalogue

HERE = Path(__file__).parent
SCRIPT = HERE.parents[1] / "phone_ui" / "static" / "js" / "sealed"

SMALL_PRIME = 0xD3B895C152EDC8D8B9141626CB8D7ED69EC84FE25039C2AAC223CB15B7C61428CCDA88E0F69C0987
"""A safe prime of 320 bits: no protection, but the same protocol at a fraction of the cost."""


def evaluate(function, argument=None):
    """Call a JavaScript function with the script's exports. Whole numbers travel as BigInts."""
    modules = [path.as_uri() for path in SCRIPT.glob("*.js") if path.name != "index.js"]  # that needs a page
    source = f"""
        import {{ readFileSync }} from "node:fs";
        const sealed = Object.assign({{}}, ...(await Promise.all({modules}.map((path) => import(path)))));
        const revive = (_, value) => (value?.startsWith?.("#") ? BigInt(value.slice(1)) : value);
        const argument = JSON.parse(readFileSync(0, "utf8"), revive);
        const result = await ({function})(sealed, argument);
        const pack = (_, value) => (typeof value === "bigint" ? `#${{value}}` : value);
        console.log(JSON.stringify(result, pack));
    """
    command = ["node", "--input-type=module", "--eval", source]
    done = subprocess.run(
        command, input=json.dumps(_pack(argument)), stdout=subprocess.PIPE, text=True, check=True
    )
    return _unpack(json.loads(done.stdout))


def _pack(value):
    if isinstance(value, list | tuple):
        return [_pack(each) for each in value]
    return f"#{value}" if isinstance(value, int) else value


def _unpack(value):
    if isinstance(value, list):
        return [_unpack(each) for each in value]
    return int(value[1:]) if isinstance(value, str) and value.startswith("#") else value


class Phones:
    """One Node process that holds a phone for each name."""

    def __init__(self, prime):
        lines = catalogue().lines
        words = {key.removeprefix("page."): lines[key][0] for key in lines if key.startswith("page.sealed.")}
        command = ["node", str(HERE / "phones.mjs"), str(prime), json.dumps(words)]
        self._node = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def call(self, name, request, **details):
        print(json.dumps({"name": name, "request": request, **details}), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())

    def close(self):
        self._node.communicate()
