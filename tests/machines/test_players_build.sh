#!/usr/bin/env bash
# The project configures without the libraries that only its developers install.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
if ! command -v dpkg-query >/dev/null; then
    echo "SKIPPED: this is not Debian"
    exit 77
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/visible"
IFS=: read -ra folders < <(pkg-config --variable pc_path pkg-config)
for folder in "${folders[@]}"; do
    [[ ! -d $folder ]] || find "$folder" -name '*.pc' -exec ln -sf -t "$scratch/visible" {} +
done
"$root/tools/packages" extra | xargs dpkg-query --listfiles | grep '\.pc$' |
    while read -r file; do rm -f "$scratch/visible/${file##*/}"; done

PKG_CONFIG_LIBDIR=$scratch/visible cmake -G Ninja -S "$root" -B "$scratch/build" --log-level=WARNING
