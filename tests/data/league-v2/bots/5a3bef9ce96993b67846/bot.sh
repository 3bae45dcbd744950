#!/bin/sh
# Walks to the top left corner.
read -r opponents
while read -r _; do
  left=$((opponents + 21))
  while [ $((left -= 1)) -ge 0 ]; do read -r _; done
  echo 0 0
done
