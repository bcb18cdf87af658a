#!/usr/bin/env bash
# In the real window: a save shows, in the skin, an include and a picture; a broken save shows its
# error over the last good skin; and the time can be paused, skipped and dragged.
set -euo pipefail
command -v import >/dev/null || { echo "skipped: imagemagick is not installed" && exit 77; }
# shellcheck source=tests/support/desktop.bash
source "$(dirname "$0")/../support/desktop.bash"

# The window is half the canvas.
export SDL_RENDER_DRIVER=software
"$BEATFALL" settings set display.width 640 >/dev/null
"$BEATFALL" settings set display.height 360 >/dev/null
printf '#BPM 120\n#00111:01\n#04911:01\n' >chart.bme

shows() {
    local pixel
    pixel=$(timeout 10 import -window "$window" -crop "1x1+$(($1 / 2))+$(($2 / 2))" -depth 8 txt:-)
    [[ $pixel == *"#$3"* ]]
}
picture() {
    echo "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>" \
        "<rect width='9' height='9' fill='#$1'/></svg>" >dot.svg
}
skin() {
    cat >play.skin.new <<END
#INCLUDE "more.inc"
[dot] = "dot.svg"
rect {w: 1280, h: 720, color: #$1}
rect {y: 400, w: 100, h: 100, color: \$more}
image[dot] {x: 100, y: 400, w: 100, h: 100}
rect {x: 200, y: 400, w: 100, h: 100, color: scene > 90 ? #111111 : scene > 45 ? #222222 : #333333}
${2-}
END
    mv play.skin.new play.skin # as editors save
}

echo "\$more = #00ff00" >more.inc
picture 0000ff
skin 804000
open_game skin preview play.skin --chart chart.bme
window=$(xdotool search --onlyvisible --name Beatfall)
eventually shows 640 120 804000

skin 008080
eventually shows 640 120 008080
echo "\$more = #ffff00" >more.inc
eventually shows 50 450 FFFF00
picture ff00ff
eventually shows 150 450 FF00FF

skin ffffff 'rect {x: 1 y: 2}'
eventually shows 640 56 FF5A66 # the error's frame
shows 640 320 008080 || fail "the last good skin is gone"
grep -q '^play.skin:7:12: error: ' err || fail "the error was not printed"
skin 404080
eventually shows 640 56 404080

xdotool mousemove --window "$window" 125 225 key space
eventually shows 200 450 FF3DF0 # the outline of what is pointed at
xdotool mousemove --window "$window" 100 357 sleep 0.5 # the bottom edge brings the controls
xdotool mousemove --window "$window" 100 329 sleep 0.2 mousedown 1 mousemove --window "$window" 545 329
eventually shows 250 450 111111
xdotool mouseup 1 key shift+Left shift+Left shift+Left
eventually shows 250 450 222222
xdotool key Home
eventually shows 250 450 333333
xdotool key Escape
await_game
