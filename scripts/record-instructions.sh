#!/usr/bin/env bash
# Records the instruction counts that later changes are held to.
exec bash scripts/test/45-instructions.sh --record
