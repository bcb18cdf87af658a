#!/usr/bin/env bash
# An installed copy stands on its own, wherever it is moved to.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# A link to nowhere stands for the unwritable page that an install by root leaves.
build=$(dirname "$BEATFALL")
ln -sf "$scratch/absent/file" "$build/beatfall.6.gz"
cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first "ゲーム folder"
prefix="$scratch/ゲーム folder"
program=$prefix/bin/beatfall
[[ -z $(find "$prefix" -type l) ]] || fail "it links to the checkout"

echo "It finds its skin, art and modules"
printf '#BPM 240\n#00011:01\n' >song.bms
"$program" shmup song.bms --headless --auto --shot 0:shot.png >/dev/null 2>err
[[ -s shot.png && ! -s err ]] || fail "it did not play cleanly: $(<err)"
"$program" chart check "$prefix"/share/beatfall/charts/*/hyper.bms >/dev/null 2>err
[[ ! -s err ]] || fail "a bundled song is not whole: $(<err)"
cmake -E tar cf pack.zip --format=zip song.bms
"$program" install pack.zip >/dev/null

echo "The man page and the completion know the commands"
[[ $(zcat "$prefix/share/man/man6/beatfall.6.gz") == *".SS beatfall scores verify"* ]] ||
    fail "the man page lacks a command"
# shellcheck source=../../tools/package/completion.bash
source "$prefix/share/bash-completion/completions/beatfall"
completes() {
    COMP_WORDS=("$program" "${@:2}") COMP_CWORD=$(($# - 1))
    (set +eu && _beatfall "$program" "${!#}" && [[ ${COMPREPLY[*]} == "$1" ]]) ||
        fail "'${*:2}' does not complete to '$1'"
}
completes shmup shm
completes take-over tak
completes verify scores ve
completes --gauge play --ga
completes lane.green_number settings get lane.gr
