#!/bin/bash
# Someone who only uses the command line has backups too, is told of a loss, and gets it all back.
set -euo pipefail
source_folder=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data XDG_CACHE_HOME=$work/cache XDG_CONFIG_HOME=$work/config
database=$XDG_DATA_HOME/beatfall/scores.db

# STATUS WORDS ARGUMENT…: the command ends with STATUS, having printed WORDS.
expect() {
    local wanted=$1 words=$2 status=0
    shift 2
    "$BEATFALL" "$@" >said 2>&1 || status=$?
    if [[ $status != "$wanted" ]] || ! tr -d ' ' <said | grep -qF -- "${words// /}"; then
        echo "beatfall $*: expected status $wanted and '$words', but got status $status and:"
        cat said
        exit 1
    fi
}

printf '#TITLE One\n#BPM 120\n#00111:01\n' >one.bms
printf '2.0 1 down\n2.1 1 up\n' >keys.txt
play=(play one.bms --headless --input keys.txt --json)

expect 1 "there is no backup" scores restore
for id in 1 2 3; do
    expect 0 "\"id\": $id" "${play[@]}"
done
expect 0 "own.db" scores backup own.db
chmod 600 own.db
expect 0 "own.db" scores backup own.db
[[ $(stat -c %a own.db) == 600 ]]
cp own.db own-before.db

echo "Emptied"
: >"$database"
expect 1 "scores restore" scores list
expect 1 "is empty" scores backup own.db
expect 0 "scores restore" "${play[@]}"
[[ ! -s $database ]]
expect 0 '"plays": 4' scores restore --json

echo "Damaged"
dd if=/dev/zero of="$database" bs=1024 count=1 conv=notrunc status=none
cp "$database" damaged.db
expect 1 "scores restore" scores backup own.db --force
cmp own.db own-before.db
expect 0 '"plays": 4' scores restore --json
cmp damaged.db "$database".damaged-*
expect 0 '"checked": 4, "mismatched": 0' scores verify --json

echo "Moved away, and a backup imported"
rm "$database"
expect 1 "is missing" scores stats
expect 0 "lamps are not shown" songs
[[ ! -e $database ]]
expect 0 '"imported": 3' scores import own.db --json
expect 0 "lacks scores that its backups hold" scores list
expect 1 "no such file" scores restore absent.db
expect 0 '"plays": 4' scores restore --json

echo "Removed on purpose"
rm "$database"
expect 0 "scores-backups-" scores restore --decline
expect 0 '"plays": 0' scores stats --json

sample=$source_folder/../shared/data/faults/salvage/damaged.db.gz
if [[ ! -e $sample ]]; then
    echo "Skipped: there is no $sample"
    exit 0
fi
echo "A long history with two bad pages"
gzip -dc "$sample" >sample.db
expect 1 '"imported": 2994' scores import sample.db --json
expect 0 '"plays": 2994' scores stats --json
