# shellcheck shell=bash
# For test scripts that drive the real window. Sourcing this runs the script again inside a
# virtual desktop, in an empty scratch folder that is also its home.

tests=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [[ -z ${BEATFALL_IN_DESKTOP-} ]]; then
    for tool in Xvfb pulseaudio xdotool sqlite3; do
        command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" && exit 77; }
    done
    BEATFALL_IN_DESKTOP=1 exec "$tests/virtual-desktop" bash "$0" "$@"
fi

scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
export XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache XDG_CONFIG_HOME=$scratch/config
export ASAN_OPTIONS=detect_leaks=0 # the graphics driver is unloaded before it could be excused

fail() {
    echo "FAILED: $*" >&2
    cat err >&2
    exit 1
}

# Runs a check until it passes, so that a busy machine only makes the test slower.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "never true: $*"
        sleep 0.05
    done
}

# Starts beatfall with its output in the files `out` and `err`, and waits for its window.
open_game() {
    env --default-signal=INT "$BEATFALL" "$@" >out 2>err &
    game=$!
    eventually xdotool search --onlyvisible --name Beatfall
}

await_game() {
    wait "$game" || fail "beatfall ended with status $?"
}

query() {
    sqlite3 "$XDG_DATA_HOME/beatfall/scores.db" "$1"
}

expect_query() {
    [[ $(query "$1") == "$2" ]] || fail "$1 gave '$(query "$1")', not '$2'"
}

is_heard() {
    [[ $(parec --device=speaker.monitor --latency-msec=20 --raw | head -c 30000 | tr -d '\0' | wc -c) -gt 100 ]]
}
