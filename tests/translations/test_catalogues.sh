#!/usr/bin/env bash
# Every text of the code and of the bundled skins is translated, and the language changes nothing
# but what the screens say.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

"$root/tools/translate" --check "$(dirname "$BEATFALL")"

echo "A label keeps its {values}, or its skin would not load"
values() {
    grep -o '{[^}]*}' <<<"$1" | sort || true
}
for catalogue in "$root"/player/translations/*.po; do
    while read -r english && read -r translated; do
        [[ $(values "$english") == "$(values "$translated")" ]] || fail "$english: $translated"
    done < <(msgcat --no-wrap "$catalogue" | grep -A1 --no-group-separator '^msgid .*{')
done

printf '#BPM 480.5\n#00011:0101\n' >chart.bme
play() {
    env -u LANGUAGE -u LC_ALL -u LC_MESSAGES LANG="$1" "$BEATFALL" play chart.bme --auto \
        --headless --fps 10 --json --shot "result:$1.png" 2>&1
}
echo "Japanese needs no generated locale, and leaves JSON alone"
english=$(play C)
[[ $(play ja_JP.UTF-8) == "$english" && $(play de_DE.UTF-8) == "$english" ]] ||
    fail "the output follows the locale"
cmp C.png de_DE.UTF-8.png || fail "a language with no catalogue is not English"
! cmp -s C.png ja_JP.UTF-8.png || fail "the result screen is not in Japanese"
