#!/usr/bin/env bash
# wait-for.sh COMMAND...: waits until it succeeds, for a minute at most.
for _ in {1..600}; do
  "$@" && exit
  sleep 0.1
done
exit 1
