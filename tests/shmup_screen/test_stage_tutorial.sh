#!/usr/bin/env bash
# The manual's tutorial in the real window: a stage gets its own boss, sound and map under
# `stage preview`, is zipped, and is played in another home.
set -euo pipefail
# shellcheck source=../support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

use_home() {
    export XDG_DATA_HOME=$scratch/$1/data XDG_CONFIG_HOME=$scratch/$1/config
    "$BEATFALL" settings set display.width 320
    "$BEATFALL" settings set display.height 180
    "$BEATFALL" settings set display.fps 15
}

# Nothing else on the screen is pure green, or brown.
sees() {
    ffmpeg -v error -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 -f rawvideo -pix_fmt gray \
        -vf "colorkey=$1:0.1,format=argb,alphaextract,negate" - |
        tr -d '\0' | wc -c | awk '{ exit $1 < 100 }'
}
boss=0x00ff00 ground=0x8c4600

# No bundled sound is this loud at 9 kHz.
hears_the_horn() {
    { parec --device=speaker.monitor --latency-msec=20 --raw --rate=48000 --channels=1 || true; } |
        head -c 96000 |
        ffmpeg -f s16le -ar 48000 -i - -af bandpass=9000:t=h:w=20,volumedetect -f null - 2>&1 |
        awk '/max_volume/ { loudest = $(NF - 1) } END { exit loudest == "" || loudest < -30 }'
}

mkdir song
printf '#TITLE Tide\n#BPM 120\n#00011:01\n#00511:01\n' >song/hyper.bms
use_home designer
"$BEATFALL" stage new reef --chart song/hyper.bms >/dev/null

echo "Each save shows in the preview"
open_game stage preview reef/reef.stage --from 15 --paused
awk '/^```/ { inside = $0 == "```stage"; next } inside' "$tests/../docs/stage-workbench.md" >boss
sed -i -e '/^Entity guardian/ { r boss' -e 'd }' reef/reef.stage
eventually grep -q "cannot find the picture 'boss.png'" err
! sees $boss || fail "the boss is there before its picture"
ffmpeg -v error -f lavfi -i color=$boss:96x96 -frames:v 1 reef/boss.png
eventually sees $boss
ffmpeg -v error -f lavfi -i sine=9000:d=1.5 -af volume=4 reef/boom.wav
ffmpeg -v error -f lavfi -i color=0xff8000:256x128 -frames:v 1 reef/sand.png
! sees $ground || fail "the ground is there before its map"
sed 's/"ocean.png"/"sand.png"/' reef/tiles/ocean.tsx >reef/sand.tsx
sed -i 's|tiles/ocean.tsx|sand.tsx|' reef/ground.tmx
eventually sees $ground
xdotool key l space
eventually hears_the_horn
xdotool key Escape
await_game
"$BEATFALL" stage check reef/reef.stage >/dev/null 2>err
[[ ! -s err ]] || fail "the finished stage has warnings"

echo "Installed in another home, it looks and sounds the same"
cmake -E tar cf reef.zip --format=zip reef
use_home player
"$BEATFALL" install song reef.zip >/dev/null
rm -r song reef reef.zip designer
installed=$XDG_DATA_HOME/beatfall/stages/reef/reef.stage
open_game shmup "$installed" --from 13 --no-fail
eventually hears_the_horn
eventually sees $boss
eventually sees $ground
kill -INT "$game"
wait "$game" || true
! grep -q "warning" err || fail "the installed stage lacks something"
