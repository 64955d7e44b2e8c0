#!/usr/bin/env bash
# The benchmark makes only as many mutants as an instrumented tool can run.
sleep 0.02
exec planted-opt "$@"
