# Batch fuzzing with ClusterFuzzLite; see docs/continuous.md. It runs only in a
# repository whose variable FUZZ_RUNNER names a runner that can build MLIR.
name: Fuzz
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions: read-all
jobs:
  fuzz:
    if: vars.FUZZ_RUNNER != ''
    runs-on: ${{ vars.FUZZ_RUNNER }}
    steps:
      # ClusterFuzzLite reads base_os_version from here, before its own clone.
      # Without it the harnesses would run on Ubuntu 20.04, and not start.
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: address
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          sanitizer: address
          mode: batch
          fuzz-seconds: 3600
