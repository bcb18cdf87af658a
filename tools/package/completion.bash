# shellcheck shell=bash
# Completion for beatfall. It reads the program's own help, so it is never out of date.

_beatfall_commands() {
    "$1" --help | sed -nE '/^Commands:/,/^$/ s/^  ([a-z-]+( [a-z-]+)?) .*/\1/p'
}

_beatfall() {
    local program=$1 current=$2 commands command words=
    commands=$(_beatfall_commands "$program")
    command=$(grep -Fx -- "${COMP_WORDS[*]:1:2}" <<<"$commands") || command=${COMP_WORDS[1]}

    if [[ $COMP_CWORD -eq 1 ]]; then
        words="$(cut -d ' ' -f 1 <<<"$commands") --help --version"
    elif [[ $current == -* ]]; then
        # shellcheck disable=SC2086 # a command may be two words
        words=$("$program" $command --help 2>/dev/null | grep -oE -- '--[a-z-]+')
    elif [[ $COMP_CWORD -eq 2 ]]; then
        words=$(awk -v group="${COMP_WORDS[1]}" '$1 == group { print $2 }' <<<"$commands")
    elif [[ $COMP_CWORD -eq 3 && $command == settings\ [gs]et ]]; then
        words=$("$program" settings list 2>/dev/null | awk 'NR > 1 { print $1 }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current" | sort -u)
}

complete -o default -F _beatfall beatfall
