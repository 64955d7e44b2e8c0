# Fails a pull request that introduces a bug. Copy this to .github/workflows/.
# The runner needs an installed mlirfuzz, and the tools that it was built with.
name: Fuzz the change
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ${{ vars.FUZZ_RUNNER }}
    env:
      CC: clang-22
      CXX: clang++-22
    steps:
      # This is the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - name: Build both revisions
        run: |
          git worktree add "$RUNNER_TEMP/base" HEAD^
          cmake -G Ninja -S "$RUNNER_TEMP/base" -B "$RUNNER_TEMP/base-build"
          cmake --build "$RUNNER_TEMP/base-build"
          cmake -G Ninja -S . -B build
          cmake --build build
      - name: Fuzz the change
        run: |
          git diff HEAD^ | build/tally-fuzz/bin/mlirfuzz run --diff - --time 2m --fail-on-new \
            --baseline "$RUNNER_TEMP/base-build/tally-fuzz/bin/mlirfuzz" --out gate
      - name: Show the verdict
        if: ${{ !cancelled() }}
        run: cat gate/report/verdict.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: |
            gate/findings
            gate/report
