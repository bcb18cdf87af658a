#!/usr/bin/env bash
# Outside player/platform, the game includes no system header and calls nothing of the C library
# that the C standard lacks.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$(dirname "$BEATFALL")
export LC_ALL=C

folders=()
for list in {audio,db,skin,player/*}/CMakeLists.txt; do
    [[ $list == player/platform/* ]] || folders+=("${list%/*}")
done

status=0
forbid() { # what, and the offending lines
    [[ -z $2 ]] && return
    printf '%s belongs in player/platform:\n%s\n' "$1" "$2" >&2
    status=1
}
search() {
    grep -rnE --include='*.[ch]' "$1" "${folders[@]}" player/main.c || true
}

system_headers='(sys|linux|alsa|X11|netinet|arpa)/.*|SDL_syswm|pa_.*|windows|io|unistd|fcntl|dirent'
system_headers+='|dlfcn|poll|pthread|sched|signal|locale|malloc|strings|pwd|termios|glib-unix'
forbid "A system header" "$(search "#include <($system_headers)\\.h>")"
forbid "Code for one system" "$(search '^#.*(__linux|_WIN32|__APPLE__|G_OS_)|"/(proc|dev|usr|var)/')"

# On Windows these take no UTF-8, unless by way of GLib's g_stat() and the like.
path_calls='stat|lstat|mkdir|rmdir|chmod|fopen|rename|remove|unlink|access|utime'
forbid "A call with a narrow path" "$(search "^[^/\"]*(^|[^[:alnum:]_.>])($path_calls)\\(")"

allowed() {
    printf '#include <%s.h>\n' ctype errno inttypes math stdio stdlib string time |
        cc -std=c17 -E -P - | grep -oE '\w+'
    tr '|' '\n' <<<"$path_calls"                   # GLib's wrappers are macros for these
    printf '%s\n' sincos sincosf stpcpy bcmp exp10 # compilers put these in
    printf '%s\n' {,d,dc}{,n}gettext textdomain bindtextdomain bind_textdomain_codeset
}
beyond_standard=$(
    nm -D --defined-only "$(cc -print-file-name=libc.so.6)" "$(cc -print-file-name=libm.so.6)" |
        awk 'NF == 3 && $3 !~ /^_/ { sub(/@.*/, "", $3); print $3 }' | grep -vxFf <(allowed)
)
grep -qx realpath <<<"$beyond_standard" # or the list is no use

for folder in "${folders[@]}"; do
    library=$build/$folder/lib${folder##*/}.a
    [[ $folder != player/translations ]] || continue
    calls=$(nm -A -u "$library")
    forbid "A system call" "$(awk 'NR == FNR { bad[$1]; next } $NF in bad' \
        <(echo "$beyond_standard") - <<<"$calls")"
done
exit "$status"
