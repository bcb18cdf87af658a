#!/usr/bin/env bash
# Runs every `beatfall …` example in the README and the manual, among stand-ins for the files that
# they name. The examples of skins, stages and SQL are run by those modules' own tests.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
command -v sqlite3 >/dev/null || { echo "skipped: sqlite3 is not installed" && exit 77; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export HOME=$scratch/home
unset XDG_DATA_HOME XDG_CACHE_HOME XDG_CONFIG_HOME XDG_RUNTIME_DIR DISPLAY WAYLAND_DISPLAY

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# The Nth block of a page that is fenced as this language.
block() {
    awk -v fence="\`\`\`$2" -v wanted="$3" \
        '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' "$root/docs/$1"
}

# A page without its code, in which a skin's [Element](parameters) looks like a link.
prose() {
    awk '/^ *```/ { fenced = !fenced; next } !fenced { gsub(/`[^`]*`/, ""); print }' "$1"
}

# The anchors that a page's headings get on the web.
anchors() {
    awk '/^ *```/ { fenced = !fenced } !fenced && sub(/^#+ /, "") {
        $0 = tolower($0); gsub(/[^a-z0-9_ -]/, ""); gsub(/ /, "-"); print }' "$1"
}

make_song() {
    mkdir song
    {
        printf '#TITLE 夜桜 [ANOTHER]\n#BPM 900\n#00018:01\n'
        for measure in {001..048}; do echo "#${measure}1$((10#$measure % 5 + 1)):01"; done
    } | tee song/{hyper,another}.bms >hyper.bms
    ln -s "$root/charts/first-light/sea.tmx" sea.tmx
    ln -s "$root/charts/first-light/sea.tmx" canyon.tmx
    block stages.md stage 1 >comet.stage
    cp -P comet.stage ./*.tmx song/
    block bulletml.md xml 1 >spiral.xml
    block skins.md skin 1 >play.skin
    ln -s "$root/charts" "$root/skins" .
    mkdir -p Downloads SomePack/play bms
    for skin in 0:play/play7 2:play/play14 7:result; do
        echo "return {type = ${skin%:*}, destination = {{id = -110, dst = {{w = 9, h = 9}}}}}" \
            >"SomePack/${skin#*:}.luaskin"
    done
    cp -r SomePack Downloads/
    cp song/hyper.bms bms/
    cmake -E tar cf Downloads/pack.zip --format=zip song/another.bms
}

make_other_players() {
    local md5 sha256
    md5=$(md5sum <hyper.bms) sha256=$(sha256sum <hyper.bms)
    mkdir -p games/LR2/LR2files/Database/Score games/beatoraja/player/player1
    sqlite3 games/LR2/LR2files/Database/Score/me.db \
        "CREATE TABLE score AS SELECT '${md5%% *}' hash, 3 clear, 30 perfect, 9 great,
         49 totalnotes, 20 maxcombo, 4 minbp, 2 playcount"
    sqlite3 games/beatoraja/player/player1/score.db \
        "CREATE TABLE score AS SELECT '${sha256%% *}' sha256, 0 mode, 5 clear, 20 epg, 10 lpg,
         5 egr, 4 lgr, 0 egd, 0 lgd, 0 ebd, 0 lbd, 0 epr, 0 lpr, 0 ems, 0 lms, 49 notes, 20 combo,
         4 minbp, 2 playcount, 1767312000 date, 0 option, '' scorehash"
    echo "{}" >games/beatoraja/config_sys.json
    cp -r games/beatoraja games/lr2oraja
    mkdir -p LR2files/Theme/Plain/Play
    echo "#INFORMATION,0,Plain" >LR2files/Theme/Plain/Play/play_7.lr2skin
    echo '<meta name="bmstable" content="header.json">' >table.html
    echo '{"name": "Satellite", "symbol": "sl", "data_url": "data.json"}' >header.json
    echo "[{\"level\": \"0\", \"md5\": \"${md5%% *}\"}]" >data.json
}

# Stands for the program: with no window, and a file for every address.
beatfall() {
    local arguments=("${@/https:\/\/*/table.html}") status=0
    case ${1-} in
    play | shmup) arguments+=(--headless --fps 10) ;;
    esac
    [[ ${2-} != new || $1 != @(skin|stage) ]] || rm -rf "$3"
    "$BEATFALL" "${arguments[@]}" 2>"$scratch/err" || status=$?
    # A command that opens a window has understood its arguments by the time that it finds none.
    # So has one for Tachi, which is given no key and so reaches no server.
    [[ $status -eq 0 ]] ||
        grep -qE "there is no display|no key was given|no Tachi account is linked" "$scratch/err"
}

mkdir "$HOME"
cd "$HOME"
make_song
make_other_players
echo "0 6 down" >keys.txt
beatfall play song/another.bms --input keys.txt >/dev/null
beatfall scores share -o aki.beatfall >/dev/null
beatfall rival add aki.beatfall --name Aki >/dev/null
beatfall table add table.html >/dev/null
beatfall skin new my-skin >/dev/null
beatfall skin new harbour >/dev/null
beatfall stage new reef --chart song/hyper.bms >/dev/null
cmake -E tar cf reef.zip --format=zip reef
cp -a "$HOME" "$scratch/fresh"

count=0
for page in "$root/README.md" "$root"/docs/*.md; do
    while read -r example; do
        eval "$example" </dev/null >/dev/null || fail "${page##*/}: $example: $(<"$scratch/err")"
        [[ $example != *" remove "* ]] || cp -a "$scratch/fresh/.local" .
        count=$((count + 1))
    done < <(awk '/^```/ { fenced = !fenced && $0 != "```text" }
                  fenced && /^beatfall( |$)/ || /^    beatfall( |$)/' "$page")
done
echo "$count examples ran"
((count > 40)) || fail "the examples were not found"

"$root/tools/package/manual" markdown "$BEATFALL" | diff - "$root/docs/commands.md" ||
    fail "run: tools/package/manual markdown build/beatfall > docs/commands.md"

echo "The reference has every command"
[[ $("$BEATFALL" --help | sed -n '/^Commands:/,/^$/p' | grep -c '^  [a-z]') -eq \
    $(grep -c '^## .beatfall ' "$root/docs/commands.md") ]] || fail "commands.md lacks a command"

echo "Every link leads somewhere"
for page in "$root/README.md" "$root/CHANGELOG.md" "$root"/docs/*.md; do
    while IFS='#' read -r target anchor; do
        file=${page%/*}/${target:-${page##*/}}
        [[ -e $file ]] || fail "${page##*/} links to $target"
        [[ -z $anchor ]] || grep -qFx -- "$anchor" <<<"$(anchors "$file")" ||
            fail "${page##*/} links to $target#$anchor"
    done < <(prose "$page" | grep -oP '\]\(\K(?!https?:)[^)]+')
done
