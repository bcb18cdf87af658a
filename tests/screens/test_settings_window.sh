#!/usr/bin/env bash
# The settings in the real window, by mouse, with the real audio stream.
set -euo pipefail
# shellcheck source=../support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

export SDL_RENDER_DRIVER=software
"$BEATFALL" settings set display.width 640
"$BEATFALL" settings set display.height 360

# Clicks at a point of the 1280x720 canvas.
click() {
    xdotool mousemove --window "$window" $(($1 / 2)) $(($2 / 2)) click "${3-1}" sleep 0.1
}
is() {
    [[ $("$BEATFALL" settings get "$1") == "$2" ]]
}
streams_at() {
    pactl list short sink-inputs | grep -q "$1Hz"
}
has_sounded() {
    [[ -n $(tr -d '\0' <heard.raw | head -c 1) ]]
}

"$BEATFALL" settings set audio.menu_volume 0 # so that what is heard is the test sound
open_game settings --page sound
window=$(xdotool search --onlyvisible --name Beatfall)
parec --device=@DEFAULT_MONITOR@ --latency-msec=50 >heard.raw &

echo "A rate from the list reopens the stream"
eventually streams_at 48000
# Clicks count once the first frame has been drawn.
choose_rate() {
    click 400 248
    click 950 271
    is audio.rate 44100
}
eventually choose_rate
eventually streams_at 44100

echo "The test sound is heard"
! has_sounded || fail "there was sound before the test"
click 400 116
eventually has_sounded

echo "A slider is dragged"
xdotool mousemove --window "$window" 338 168 sleep 0.2 mousedown 1 sleep 0.2 \
    mousemove --window "$window" 312 168 sleep 0.2
xdotool mouseup 1
eventually is audio.master_volume 50

echo "Another page, a switch, and the right button to leave"
click 120 474
turn_on() {
    is assist.auto_scratch on || { click 800 160 && sleep 1 && false; }
}
eventually turn_on
click 640 640 3
click 640 640 3
await_game
[[ ! -s err ]] || fail "it complained"
