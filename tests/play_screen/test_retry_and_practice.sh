#!/usr/bin/env bash
# In the real window: fail, retry with the same shuffle and with a new one, practise where the play
# was lost, and leave. A changed green number is kept.
set -euo pipefail

if [[ ${1-} != inside ]]; then
    command -v Xvfb xdotool pulseaudio >/dev/null || exit 77
    exec "$(dirname "$0")/../virtual-desktop" bash "$0" inside
fi

home=$(mktemp -d)
export XDG_DATA_HOME=$home XDG_CONFIG_HOME=$home SDL_RENDER_DRIVER=software
export ASAN_OPTIONS=detect_leaks=0 # Xlib and the sound server's library keep memory
printf '#BPM 480\n#00011:0101\n#00912:01\n' >"$home/chart.bme"
"$BEATFALL" settings set display.width 320 >/dev/null
"$BEATFALL" settings set display.height 180 >/dev/null
"$BEATFALL" play "$home/chart.bme" --gauge hazard --lanes random --seed 7 --fps 30 --json \
    >"$home/plays" &
game=$!
trap 'kill $game 2>/dev/null || true; rm -rf "$home"' EXIT
timeout 60 xdotool search --sync --onlyvisible --name Beatfall >/dev/null

# Waits until the game has reported this many attempts, pressing a key all the while if given one.
await() {
    for _ in {1..300}; do
        (($(wc -l <"$home/plays") >= $1)) && return
        [[ -z ${2-} ]] || xdotool key "$2"
        sleep 0.1
    done
    echo "attempt $1 was never reported" >&2
    exit 1
}
field() { sed -n "$1p" "$home/plays" | grep -oP "\"$2\": ?\K[^,}]+"; }

await 1
await 2 t
await 3 r
await 5 p
xdotool keydown q sleep 0.1 key s sleep 0.1 keyup q sleep 0.1 key Escape
wait $game

set -x
[[ $(field 1 seed) == 7 && $(field 2 seed) == 7 && $(field 3 seed) != 7 ]]
[[ $(field 3 notes) == 3 && $(field 3 id) == 3 ]]
[[ $(field 5 notes) == 2 && $(field 5 poor) == 2 && $(field 5 id) == null ]]
[[ $("$BEATFALL" settings get lane.green_number) == 240 ]]
