#!/usr/bin/env bash
# Strangers' files: as people save them, past the limits, and naming things that are not files.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    cat err >&2
    exit 1
}

# Sanitizers reserve terabytes of address space, so they get a cap of their own kind.
capped() {
    (
        grep -q __asan_init "$BEATFALL" || ulimit -v 1000000
        ulimit -t 20
        ASAN_OPTIONS=hard_rss_limit_mb=2000 exec timeout 120 "$BEATFALL" "$@" >out 2>err
    )
}

# refused CAUSE ARGUMENT...
refused() {
    local cause=$1 status=0
    shift
    capped "$@" || status=$?
    [[ $status -eq 1 ]] || fail "$* ended with status $status"
    grep -q "error: .*$cause" err || fail "$* did not say '$cause'"
}

repeat() {
    head -c "$2" /dev/zero | tr '\0' x | sed "s/x/$1/g"
}

echo "The same chart, however and wherever it is saved, in any locale"
folder="新しい 曲 (2)"
mkdir "$folder"
chart=$root/charts/perihelion/hyper.bms
expected=$("$BEATFALL" chart notes "$chart" --json)
sed 's/$/\r/' "$chart" >"$folder/crlf.bms"
tr '\n' '\r' <"$chart" >"$folder/cr.bms"
{ printf '\xef\xbb\xbf' && cat "$chart"; } >"$folder/bom.bms"
tr '[:upper:]' '[:lower:]' <"$chart" >"$folder/LOWER.BMS"
sed 's/ /\t/; s/^/\t/; G' "$chart" >"$folder/tabs.bms"
for file in "$folder"/*; do
    for locale in C ja_JP.eucJP de_DE.UTF-8; do
        [[ $(env LC_ALL=$locale "$BEATFALL" chart notes "$file" --json 2>err) == "$expected" ]] ||
            fail "$file differs under $locale"
    done
done

echo "Pipes and devices are warnings when a chart names them, and errors when given"
mkfifo pipe.{wav,bmp,mpg,bms,skin,stage,tmx,xml,txt,zip,json,db}
ln -s /dev/zero zero.wav
ln -s /dev/zero zero.png
printf '%s\n' '#BPM 240' '#STAGEFILE pipe.bmp' '#WAV01 pipe.wav' '#WAV02 zero.wav' \
    '#WAV03 /dev/zero' '#BMP01 pipe.bmp' '#BMP02 zero.png' '#BMP03 pipe.mpg' \
    '#00011:010203' '#00004:010203' >song.bms
capped play song.bms --headless --auto --skin pipe.skin --shot 0.5:shot.png || fail "no play"
grep -q "warning: 3 sounds are missing" err || fail "the sounds were not named"
not_a_file="is a pipe or a device"
refused "$not_a_file" chart info pipe.bms
refused "$not_a_file" skin check pipe.skin
refused "$not_a_file" stage check pipe.stage
refused "$not_a_file" stage check pipe.tmx
refused "$not_a_file" pattern run pipe.xml --steps 1
refused "$not_a_file" play song.bms --headless --input pipe.txt
refused "$not_a_file" install pipe.zip
refused "$not_a_file" table add pipe.json

echo "Past a limit the refusal names it, within 1 GB and 20 s"
truncate -s 5G huge.{bms,bmson,skin,stage,tmx,xml,txt,json}
refused "limit of 64 MB" chart info huge.bms
refused "limit of 64 MB" chart info huge.bmson
refused "limit of 16 MB" skin check huge.skin
refused "limit of 16 MB" stage check huge.stage
refused "limit of 128 MB" stage check huge.tmx
refused "limit of 16 MB" pattern run huge.xml --steps 1
refused "limit of 16 MB" play song.bms --headless --input huge.txt
refused "limit of 64 MB" table add huge.json

row=$(repeat 01 50000)
for measure in {100..190}; do echo "#${measure}01:$row"; done >crowded.bms
refused "limit of 4000000 objects" chart info crowded.bms
repeat '[' 100000 >deep.bmson
refused "depth" chart info deep.bmson
repeat 'Stage a {' 10000 >deep.stage
refused "100" stage check deep.stage
{ echo '<bulletml>' && repeat '<action>' 10000; } >deep.xml
refused "100" pattern run deep.xml --steps 1
printf '#BPM 0.0001\n#00111:01\n' >endless.bms
refused "limit for playing is 24" play endless.bms --headless --auto
