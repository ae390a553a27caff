"""Writes all that is made from docs/request.schema.json. With --check, it only says what is out of date."""

import argparse
import sys
from pathlib import Path

import for_cpp
import for_go
import for_manual
import for_python
from definitions import read_schema

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_check = parser.parse_args().check

    schema = read_schema(ROOT / "docs/request.schema.json")
    files = {
        "capi/request/schema_tables.h": for_cpp.tables(schema),
        "bindings/python/chartplan/_options.py": for_python.options(schema),
        "bindings/go/options.go": for_go.options(schema),
        "docs/limits.md": for_manual.with_tables(schema, (ROOT / "docs/limits.md").read_text()),
    }
    stale = [name for name, text in files.items() if not (ROOT / name).exists() or (ROOT / name).read_text() != text]
    if only_check and stale:
        sys.exit(f"not what docs/request.schema.json gives, so run ./dev generate: {', '.join(stale)}")
    for name in stale:
        (ROOT / name).write_text(files[name])
        print(f"wrote {name}")


main()
