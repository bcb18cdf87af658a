#!/usr/bin/env bash
# The real window and the real audio stream.
set -euo pipefail
# shellcheck source=../support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

# Eighths on key 1 from one second on, for this many one-second measures.
write_chart() {
    printf '#TITLE Taps\n#BPM 240\n#WAV01 tap.wav\n' >taps.bms
    for ((measure = 1; measure <= $1; measure++)); do
        printf '#%03d11:0101010101010101\n' "$measure" >>taps.bms
    done
}

# Records from before the game starts, so that a slow test misses nothing.
listen() {
    parec --device=speaker.monitor --latency-msec=20 --raw >"$1" &
    eventually test -s "$1"
}

has_sound() {
    [[ $(tr -d '\0' <"$1" | wc -c) -gt 100 ]]
}

ffmpeg -v error -f lavfi -i sine=880:d=0.1 tap.wav
"$BEATFALL" settings set display.width 320
"$BEATFALL" settings set display.height 180
"$BEATFALL" settings set display.fps 30

echo "Keys are judged and heard, and the play is stored"
write_chart 2
listen keys.raw
open_game play taps.bms --exit --json
while xdotool key z; do sleep 0.05; done &
tapper=$!
await_game
kill "$tapper"
eventually has_sound keys.raw
expect_query "SELECT title, source, device, finished, pgreat + great + good + bad > 0 FROM play_history" \
    "Taps|live|keyboard|1|1"
grep -q '"id":1,' out || fail "the result was not printed"

echo "A lost sound server is reported, and SIGINT then loses no score"
write_chart 200
for measure in {002..200}; do echo "#${measure}01:01010101"; done >>taps.bms # after a missed note
listen background.raw
open_game play taps.bms
eventually has_sound background.raw
pactl exit
eventually grep -q "audio device was lost" err
kill -INT "$game"
await_game
expect_query "SELECT finished, lamp FROM play_history WHERE id = 2" "0|" # no note was hit

echo "With no audio device the song plays on the system clock"
write_chart 1
open_game play taps.bms --auto --exit --json
await_game
grep -q '"lamp":"max"' out || fail "the silent play did not finish"
[[ $(wc -l <err) -eq 1 ]] || fail "expected one warning"

echo "An empty ALSA configuration is the same"
: >empty.conf
ALSA_CONFIG_PATH=$PWD/empty.conf "$BEATFALL" play taps.bms --auto --exit >out 2>err ||
    fail "beatfall ended with status $?"
grep -q "playing without sound" err || fail "the player was not told"

echo "An autoplay goes on by itself once the server is back"
"$SOUND_SERVER" stop
"$SOUND_SERVER" start
write_chart 200
open_game play taps.bms --auto
eventually is_heard
"$SOUND_SERVER" stop
eventually grep -q "audio device was lost" err
"$SOUND_SERVER" start
eventually is_heard
kill -INT "$game"
await_game
