#!/usr/bin/env bash
# Machines that lack something, and a window that is handled roughly in play.
set -euo pipefail
# shellcheck source=../support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

printf '#TITLE 夜明け\n#BPM 240\n#00011:0001\n#00111:0101\n' >song.bms
printf '0.5 1 down\n0.6 1 up\n1 1 down\n1.1 1 up\n1.5 1 down\n1.6 1 up\n' >keys.txt
"$BEATFALL" settings set display.width 320
"$BEATFALL" settings set display.height 180
"$BEATFALL" settings set display.fps 20
export SDL_RENDER_DRIVER=software

echo "With no display there is one line that says what to do"
if env -u DISPLAY -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR "$BEATFALL" play song.bms 2>err; then
    fail "it claimed to have played"
fi
[[ $(<err) == "beatfall: error: there is no display"*--headless ]] || fail "the message differs"

echo "With no font for Japanese the game says so, and resizing and hiding change no score"
mkdir fonts
ln -s "$(fc-match -f '%{file}' Inter)" fonts/
echo "<fontconfig><dir>$PWD/fonts</dir><cachedir>$PWD/fonts</cachedir></fontconfig>" >fonts.conf
FONTCONFIG_FILE=$PWD/fonts.conf open_game play song.bms --input keys.txt --exit
window=$(xdotool search --onlyvisible --name Beatfall)
while xdotool windowsize "$window" 640 200 sleep 0.2 windowunmap "$window" sleep 0.2 \
    windowmap "$window" windowsize "$window" 320 500 sleep 0.2; do :; done 2>/dev/null &
await_game
grep -q "No font has Japanese letters" err || fail "the missing font was not named"
expect_query "SELECT title, ex_score, finished FROM play_history" "夜明け|6|1"

echo "With no font at all it still plays"
rm fonts/*
FONTCONFIG_FILE=$PWD/fonts.conf "$BEATFALL" play song.bms --headless --auto --shot 1:shot.png 2>err
[[ -s shot.png ]] || fail "no frame was drawn"

echo "A full disk is named by whatever writes"
for command in "render song.bms -o /dev/full" "stage generate song.bms -o /dev/full" \
    "play song.bms --headless --auto --shot 1:/dev/full"; do
    # shellcheck disable=SC2086 # the words of a command
    if "$BEATFALL" $command >out 2>err; then fail "$command claimed to have written"; fi
    grep -qi "^/dev/full: error: .*no space left on device$" err || fail "$command hid the cause"
done
