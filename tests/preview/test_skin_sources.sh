#!/usr/bin/env bash
# Each kind of file that a skin may name is checked and drawn: a video on the scene's time. A
# pipe or a device is only a warning.
set -euo pipefail
for tool in ffmpeg convert; do
    command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed" && exit 77; }
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/私の skin"
cd "$scratch/私の skin"

for kind in png jpg bmp tga; do convert -size 8x8 xc:lime "Picture.$kind"; done
ffmpeg -v error -f lavfi -i 'color=red:s=32x32:d=0.5[a];color=blue:s=32x32:d=0.5[b];[a][b]concat' \
    film.mp4
mkfifo pipe.{png,mp4,ttf,font,inc}
cat >decide.abskin <<'END'
#SCENETIME "9.5"
for $file in ["picture.png", "picture.jpg", "picture.bmp", "picture.tga", "film.mp4"] {
    image_source[$file](path: $file)
    image[$file] {x: 100.5 * $index, w: 100, h: 100}
}
END
"$BEATFALL" skin check . 2>err >/dev/null
[[ ! -s err ]] || { cat err && exit 1; }

LC_ALL=C "$BEATFALL" skin preview . --shot 0.2:a.png --shot 1.7:b.png
# The channel that is lit in the middle of a cell.
lit() {
    local pixel="p{$(($2 * 100 + 50)),50}"
    convert "$1" -format "%[fx:round($pixel.r)]%[fx:round($pixel.g)]%[fx:round($pixel.b)]" info:
}
for cell in 0 1 2 3; do [[ $(lit a.png $cell) == 010 ]]; done
[[ $(lit a.png 4) == 100 ]]
[[ $(lit b.png 4) == 001 ]]

cat >decide.abskin <<'END'
#INCLUDE "pipe.inc"
[a] = "pipe.png" [b] = "pipe.mp4" [c] = "/dev/zero"
font_source[d](path: "pipe.ttf") font_source[e](path: "pipe.font")
image[a] image[b] image[c] text[d]("d") text[e]("e")
END
timeout 60 "$BEATFALL" skin preview . --shot 0:c.png 2>err
[[ $(grep -c ': warning: ' err) == 6 ]] || { cat err && exit 1; }

echo 'no font' >damaged.ttf
printf '\nfont_source[a](path: "damaged.ttf")\ntext[a]("a")\n' >decide.abskin
"$BEATFALL" skin preview . --shot 0:d.png 2>err
grep -q "decide.abskin:2:.*warning: cannot load the font 'damaged.ttf'" err || { cat err && exit 1; }
