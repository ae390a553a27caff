# shellcheck shell=bash
# Every script starts by sourcing this file. ./dev runs them in the project's root.
set -euo pipefail

export CHARTPLAN_TOOLS=${CHARTPLAN_TOOLS:-$HOME/.cache/chartplan/tools}

note() { echo "dev: $*" >&2; }

fail() {
  note "$@"
  exit 1
}

# skip WHAT: records what will not run, and why, for the end of the output. In CI nothing may be skipped.
skip() {
  [[ -z ${CI:-} ]] || fail "CI may not skip $*"
  note "skipping $*"
  echo "skipped $*" >>"${CHARTPLAN_SKIPS:-/dev/null}"
}

# sources PATTERN...: the project's files that match, committed or not, each ended by a NUL.
sources() {
  local file
  git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -r -d '' file; do
    [[ ! -f $file ]] || printf '%s\0' "$file"
  done
}

source scripts/lib/install.sh
source scripts/lib/build.sh
