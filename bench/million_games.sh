#!/usr/bin/env bash
# Prints the time and peak memory of a long tournament and its report, beside a tenth of it.
set -euo pipefail
landgrab=${LANDGRAB:-$(dirname "$0")/../build/landgrab}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

for games in 100000 1000000; do
  file=$folder/$games.db
  /usr/bin/time -f "$games games: %e s, %M KB" "$landgrab" tournament voronoi \
    fan fan:reach=0.6 random idle --days 2,3 --size 16 --seed 1 --games $games --out "$file" >/dev/null
  /usr/bin/time -f "  their report: %e s, %M KB" "$landgrab" report "$file" >/dev/null
  echo "  their file: $(du -m "$file" | cut -f 1) MB" >&2
done
