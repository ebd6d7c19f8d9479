# For .github/workflows/. Start it by hand with `record` ticked to make or renew the baseline.
# Replace the two marked lines with your own, and name the application in guidart.toml.
name: GUI regressions
on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      record:
        description: Record the baseline from this commit
        type: boolean

permissions:
  actions: read
  contents: read

jobs:
  guidart:
    runs-on: ubuntu-latest
    # The sandbox needs namespaces and mounts of its own.
    container: { image: 'debian:12', options: --privileged }
    steps:
      - run: apt-get update && apt-get install -y ca-certificates gh git
      - uses: actions/checkout@v4
      - run: apt-get install -y ./tools/guidart_*.deb # Yours: where the package comes from.
      - run: ./build.sh # Yours.

      - if: inputs.record
        run: guidart record --budget 30m
      # An artifact, since a cache is dropped after a week without use.
      - if: inputs.record
        uses: actions/upload-artifact@v4
        with:
          name: guidart-baseline
          path: .guidart/baseline.db
          include-hidden-files: true
          retention-days: 90

      - if: ${{ !inputs.record }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        # Only a run that was started by hand counts, so that no pull request can bring its own.
        run: |
          for run in $(gh run list --workflow "$GITHUB_WORKFLOW" --limit 1000 \
            --json databaseId,event --jq '.[] | select(.event == "workflow_dispatch").databaseId'); do
            gh run download "$run" --name guidart-baseline --dir .guidart && break
          done
          guidart run --budget 20m
      - if: ${{ !cancelled() && !inputs.record }}
        uses: actions/upload-artifact@v4
        with:
          name: guidart-run
          path: .guidart
          include-hidden-files: true
