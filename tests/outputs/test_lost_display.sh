#!/usr/bin/env bash
# However the desktop goes away, what was being played is stored.
set -euo pipefail
# shellcheck source=../support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

# A screen that this test may kill. The sound card stays the virtual desktop's.
start_screen() {
    : >display
    Xvfb -displayfd 3 -screen 0 320x180x24 -nolisten tcp -noreset 3>display 2>/dev/null &
    screen=$!
    eventually test -s display
    DISPLAY=:$(<display)
}
stop_screen() {
    kill "-$1" "$screen"
    wait "$screen" 2>/dev/null || true
    [[ $1 != KILL ]] || rm -f "/tmp/.X11-unix/X${DISPLAY#:}"
}
await_loss() {
    local status=0
    wait "$game" || status=$?
    [[ $status == 1 ]] || fail "beatfall ended with status $status"
    grep -q "error: the connection to the display was lost" err || fail "it did not say why"
}

# One note at the start; a tone from just after it says that it has been judged.
mkdir song
ffmpeg -v error -f lavfi -i sine=880:d=0.25 song/tone.wav
printf '#TITLE Long\n#BPM 240\n#WAV01 tone.wav\n#00011:02\n#20011:02\n' >song/long.bms
printf '#%03d01:01010101\n' {1..200} >>song/long.bms
printf '0 1 down\n0.1 1 up\n' >hit.txt
"$BEATFALL" settings set display.width 320
"$BEATFALL" settings set display.height 180
"$BEATFALL" settings set display.fps 20

echo "A play, when the server crashes"
start_screen
open_game play song/long.bms --input hit.txt --json
eventually is_heard
stop_screen KILL
await_loss
expect_query "SELECT ex_score, finished FROM play_history" "2|0"
grep -q '"id":1,' out || fail "the result was not printed"

echo "A run, when the session ends and takes the server and the terminal with it"
start_screen
echo 'Stage s { chart = "song/long.bms" Volley { beat = 2 Shot { count = 3 } } }' >s.stage
open_game shmup s.stage --no-fail
eventually is_heard
kill -STOP "$game"
stop_screen TERM
kill -HUP "$game" && kill -CONT "$game"
wait "$game" || true
expect_query "SELECT stage, cleared FROM stage_history" "s|0"

echo "A play whose window is destroyed"
start_screen
open_game play song/long.bms --input hit.txt
eventually is_heard
xdotool search --onlyvisible --name Beatfall windowclose
eventually grep -q "the display refused a request" err
wait "$game" || true
expect_query "SELECT count(*), sum(ex_score) FROM play_history" "2|4"

echo "A finished play that is waiting for the database"
printf '#TITLE Short\n#BPM 240\n#WAV01 tone.wav\n#00011:02\n#00101:01010101\n' >song/short.bms
mkfifo orders
sqlite3 "$XDG_DATA_HOME/beatfall/scores.db" <orders >locked &
exec 4>orders
echo "BEGIN IMMEDIATE; SELECT 'locked';" >&4
eventually test -s locked
open_game play song/short.bms --input hit.txt --shot 2:end.png 4>&-
eventually test -s end.png
stop_screen TERM
echo "COMMIT;" >&4
exec 4>&-
await_loss
"$BEATFALL" scores list >/dev/null # takes in a play that had to wait in a file
expect_query "SELECT ex_score, lamp FROM play_history WHERE title = 'Short'" "2|max"

echo "A course, with the chart that was under way"
hash=$(md5sum <song/long.bms | cut -d' ' -f1)
echo "[{\"level\": 1, \"md5\": \"$hash\"}]" >data.json
echo "{\"name\": \"T\", \"symbol\": \"t\", \"data_url\": \"data.json\",
    \"course\": [{\"name\": \"Dan\", \"md5\": [\"$hash\", \"$hash\"]}]}" >header.json
"$BEATFALL" scan song >/dev/null
"$BEATFALL" table add header.json >/dev/null
"$BEATFALL" settings set library.welcomed on
"$BEATFALL" settings set audio.previews off
"$BEATFALL" settings set audio.effect_volume 0
table=$(basename "$XDG_DATA_HOME"/beatfall/tables/*.json .json)
printf '[folder 0]\naddress=top\n[folder 1]\naddress=table:%s/courses\n' "$table" \
    >"$XDG_CACHE_HOME/beatfall/song-select.ini"
start_screen
"$BEATFALL" settings set audio.menu_volume 0 # so that what is heard is the song
"$BEATFALL" settings set audio.music_volume 0
open_game
xdotool search --onlyvisible --name Beatfall windowfocus
while xdotool key Return z; do sleep 0.05; done 2>/dev/null &
eventually is_heard
stop_screen TERM
await_loss
expect_query "SELECT name, lamp FROM course_history" "Dan|failed"
expect_query "SELECT count(*) FROM play_history WHERE source = 'live'" 1
