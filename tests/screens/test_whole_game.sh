#!/usr/bin/env bash
# From an empty home to a kept score, in the real window and by keys alone.
set -euo pipefail
# shellcheck source=../support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

mkdir -p music/taps
printf '#TITLE Taps\n#ARTIST Woodpecker\n#BPM 480\n#WAV01 tap.wav\n' >music/taps/taps.bms
# Key 1 is hit, so that the plays count, and key 2 is missed, so that they fail.
printf '#00%d11:0101\n#00%d12:01010101\n' {1..6}{,} >>music/taps/taps.bms
ffmpeg -v error -f lavfi -i sine=880:d=0.1 music/taps/tap.wav

# The default skin, with a square in one corner whose colour says where the game is. Each key is
# pressed only once its screen is up, so a busy machine makes the test slower and no less sure.
declare -A marks=()
mkdir marked
mark() {
    local name=$1 scene=$2 condition=$3
    printf -v "marks[$name]" '%02X00FF' $((16 * (${#marks[@]} + 1)))
    [[ -e marked/$scene.skin ]] || printf '#TYPE "%s"\n#EXTENDS "default"\n' "$scene" >"marked/$scene.skin"
    echo "rect <$condition> {w: 16, h: 16, color: #${marks[$name]}}" >>"marked/$scene.skin"
}
mark list select 'list_ready, !panel, !typing'
mark welcome select welcome
mark typing select typing
mark found select 'typing, title == "Taps", songs.count == 1'
mark played select 'list_ready, !panel, title == "Taps", plays == 2, green_number == 275'
mark menu select panel3_on
mark browser browser scene
mark playing play 'green_number == 275'
mark result result 'scene > 0.4'
mark history history scene
mark flying shmup started
mark paused shmup paused

# The colour at a point of the 1280x720 canvas.
is_colour() {
    [[ $(import -window "$window" -crop "1x1+$(($1 / 4))+$(($2 / 4))" -depth 8 txt:-) == *"#$3"* ]]
}
press_until() {
    local name=${*: -1}
    (($# == 1)) || xdotool key "${@:1:$#-1}"
    eventually is_colour 8 8 "${marks[$name]}"
}
tap_for_result() {
    xdotool key z
    is_colour 8 8 "${marks[result]}"
}
start() {
    "$BEATFALL" settings set audio.menu_volume 0 # so that what is heard is a song
    "$BEATFALL" settings set audio.music_volume 0
    open_game --skin marked
    window=$(xdotool search --onlyvisible --name Beatfall)
    xdotool windowsize "$window" 320 180 windowfocus "$window"
}

start
press_until welcome
echo "Add a song folder"
press_until Down Down Down Down Return browser
xdotool key ctrl+l sleep 0.3 type "$PWD/music"
press_until Return welcome
press_until Escape list
eventually is_heard # the first song's preview

echo "Find a song, and set the green number"
press_until slash typing
xdotool type pecke
press_until found
xdotool key Return Tab 2 7 5 Escape

echo "Play and retry"
press_until Return playing
eventually tap_for_result
press_until r playing
eventually tap_for_result
press_until Return played
eventually is_colour 764 131 F0453A # the lamp of the first row

echo "Open its history, and start a stage"
press_until h history
press_until Escape played
press_until Escape Home Left Return flying
press_until Escape paused
press_until Up Return list

echo "Quit, and find everything kept"
press_until m menu
xdotool key End Return
await_game
[[ $(grep -vc "shader cache" err) -eq 0 ]] || fail "it wrote to stderr"
expect_query "SELECT count(*), title, lamp, source FROM play_history" "2|Taps|failed|live"
[[ $("$BEATFALL" settings get library.folders) == */music ]] || fail "the folder was not kept"
start
press_until list
press_until End played
eventually is_colour 764 281 F0453A
