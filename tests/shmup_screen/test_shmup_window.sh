#!/usr/bin/env bash
# The shmup in the real window, on the real audio stream.
set -euo pipefail
# shellcheck source=../support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

field() { grep -oP "\"$2\":\K[^,}]+" "$1" | tail -1; }

# A tone on every beat, four to the second.
printf '#BPM 240\n#WAV01 tone.wav\n' >song.bms
printf '#%03d01:01010101\n' {0..200} >>song.bms
ffmpeg -v error -f lavfi -i sine=880:d=0.25 tone.wav
write_stage() { echo "Stage s { chart = \"song.bms\" $1 }" >s.stage; }
"$BEATFALL" settings set display.width 320
"$BEATFALL" settings set display.height 180
"$BEATFALL" settings set display.fps 30

echo "A run with a stall of 200 ms is stored, and its replay ends in the same state"
write_stage "end = 10 Wave { from = 0 to = 10 entity = bomber path = sway Cannon { every = 1 pattern = seeker } }"
open_game shmup s.stage --exit --json
while xdotool keydown z keydown Left sleep 0.1 keyup Left key x Right keyup z; do :; done &
player=$!
eventually is_heard
kill -STOP "$game" && sleep 0.2 && kill -CONT "$game"
await_game
kill "$player"
xdotool keyup z keyup Left
expect_query "SELECT stage, source, cleared FROM stage_history" "s|live|1"
(($(field out bombs) > 0)) || fail "no key reached the ship"
"$BEATFALL" shmup --replay 1 --headless --json >replayed
[[ $(field out state_hash) == "$(field replayed state_hash)" ]] || fail "the replay differs"

echo "Practice starts at its beat, survives a mistake, takes the mended file, and is not stored"
write_stage ""
open_game shmup s.stage --from 100 --exit --json
eventually is_heard
write_stage "Volley { beat = 1 pattern = flowr }"
eventually grep -q "s.stage:1:58: error: unknown pattern 'flowr'; did you mean 'flower'?" err
write_stage "end = 104 Volley { beat = (50, 101) Shot { count = 7 arc = 360 } }"
await_game
[[ $(field out bullets_fired) == 7 && $(field out id) == null ]] || fail "got $(cat out)"
expect_query "SELECT count(*) FROM stage_history" 1
