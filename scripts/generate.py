#!/usr/bin/env python3
"""Generate all that follows from the Rust types: the JSON Schema, Python's and TypeScript's types, and the C header.

It needs Node, and the packages in .ci/requirements.txt.
"""

import argparse
import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SCHEMA = ROOT / "schema/barpoint.json"
NOTICE = "Generated from Barpoint's Rust types by scripts/generate.py."
PYTHON = """datamodel-codegen --input-file-type jsonschema --output-model-type dataclasses.dataclass
    --target-python-version 3.10 --frozen-dataclasses --keyword-only --skip-root-model --strict-nullable
    --enum-field-as-literal all --use-tuple-for-fixed-length-arrays --use-schema-description
    --use-single-line-docstring --formatters builtin --custom-file-header"""
TYPESCRIPT = """npx --yes --package json-schema-to-typescript@15.0.4 json2ts
    --unreachableDefinitions --no-additionalProperties --bannerComment"""


def pipe(text: str, *command: str) -> str:
    return subprocess.check_output(command, input=text, text=True, cwd=ROOT)


def for_python(node: dict[str, Any]) -> dict[str, Any]:
    """A part of the schema without Rust's integer ranges, and with its fields in Rust's order."""
    if "properties" in node:
        node["properties"] = dict.fromkeys(node.get("required", [])) | node["properties"]
    return {key: value for key, value in node.items() if key not in ("format", "minimum", "maximum")}


def python_types(schema: str) -> str:
    types = json.dumps({"$defs": json.loads(schema, object_hook=for_python)["$defs"]})
    return pipe(pipe(types, *PYTHON.split(), f"# {NOTICE}"), "ruff", "format", "--stdin-filename", "_types.py")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail on stale types; Rust's tests check the rest")
    is_check = parser.parse_args().check
    if not is_check:
        test = ["cargo", "test", "--quiet", "--release", "the_header_is"]
        subprocess.check_output(test, cwd=ROOT, env=os.environ | {"BARPOINT_GENERATE": "1"})
        SCHEMA.write_text(pipe("", str(ROOT / "target/release/barpoint"), "schema"))
    schema = SCHEMA.read_text()
    for path, text in [
        (ROOT / "crates/python/python/barpoint/_types.py", python_types(schema)),
        (ROOT / "schema/barpoint.d.ts", pipe(schema, *TYPESCRIPT.split(), f"// {NOTICE}")),
    ]:
        if not is_check:
            path.write_text(text)
        elif path.read_text() != text:
            raise SystemExit(f"{path} is out of date; run scripts/generate.py")


if __name__ == "__main__":
    main()
