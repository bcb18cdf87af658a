#!/usr/bin/env bash
# Retrying and practising in the real window. A key is pressed until it has had its effect, and may
# have it more than once, so the checks ask what was reported and not how often.
set -euo pipefail
# shellcheck source=../support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

export SDL_RENDER_DRIVER=software
"$BEATFALL" settings set display.width 320
"$BEATFALL" settings set display.height 180
"$BEATFALL" settings set display.fps 20
"$BEATFALL" settings set audio.level_loudness off
: >hasty.skin # it spends no time on entrances and fades

press_until() {
    xdotool key "$1"
    grep -qE "$2" out
}

echo "T keeps the shuffle, R changes it, and P and Space loop where the play was lost"
printf '#BPM 480\n#00011:0101\n#00912:01\n' >chart.bme
open_game play chart.bme --gauge hazard --lanes random --seed 7 --skin hasty.skin --json
eventually grep -q '"id":1,.*"notes":3,.*"seed":7}' out
eventually press_until t '"id":2,.*"seed":7}'
eventually press_until r '"notes":3,.*"seed":([^7]|7[0-9])'
has_practised() {
    xdotool key p space
    grep -qE '"id":null,.*"notes":2,.*"poor":2,' out
}
eventually has_practised

echo "A gear shift is not kept, and a changed green number is"
xdotool keydown q sleep 0.1 key s sleep 0.1 keyup q sleep 0.1 keydown w sleep 0.1 key z sleep 0.1 keyup w sleep 0.1 key Escape sleep 0.5 key Escape
await_game
[[ $("$BEATFALL" settings get 5k.lane.green_number) =~ ^(299|301)$ ]] || fail "the green number differs"

echo "Start skips a long ending and, held into the result, does not keep the retry waiting"
ffmpeg -v error -f lavfi -i sine=880:d=0.1 end.wav
printf '#BPM 480\n#WAV01 end.wav\n#00011:01\n#20001:01\n' >outro.bms
open_game play outro.bms --skin hasty.skin --json
eventually grep -q '"finished":true' out
xdotool keydown q sleep 0.5 keyup q
has_retried() {
    xdotool key r
    (($(wc -l <out) > 1))
}
eventually has_retried

echo "A closed terminal ends the game as any other signal does"
kill -HUP "$game"
await_game
