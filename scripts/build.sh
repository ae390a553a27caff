#!/usr/bin/env bash
# Builds the command and the libraries into build/release.
source scripts/lib/prelude.sh

build release chartplan_cli chartplan_shared chartplan_static
