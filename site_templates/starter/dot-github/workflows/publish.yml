name: Publish

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * *" # after arXiv's daily announcement
  workflow_dispatch:

permissions: {}

concurrency:
  group: publish-${{ github.ref }}
  cancel-in-progress: false

defaults:
  run:
    shell: bash # with pipefail, so that `tee` hides no failure

jobs:
  # A push made with the workflow's own token starts no other run, so this run goes on to build and deploy.
  fetch:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - name: Fetch
        run: paperdigest fetch 2>&1 | tee "$RUNNER_TEMP/fetch.log"
      - name: Commit what arrived, even if one source failed
        if: ${{ !cancelled() }}
        run: |
          sed 's/^/    /' "$RUNNER_TEMP/fetch.log" >> "$GITHUB_STEP_SUMMARY"
          git add content/dumps
          git diff --cached --quiet && exit 0
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit --message "Add the dumps fetched on $(date -u +%F)"
          git pull --rebase
          git push

  build:
    needs: fetch
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.ref }} # the tip, with what was just fetched
          fetch-depth: 0 # a dump with no date of its own takes that of its commit
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - id: pages
        if: github.event_name != 'pull_request'
        uses: actions/configure-pages@v5
      - uses: actions/cache@v4
        with:
          path: |
            .cache/paperdigest
            content/generated
            site
          key: paperdigest-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: paperdigest-
      - name: Build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: paperdigest build 2>&1 | tee "$RUNNER_TEMP/build.log"
      - name: Write the build's account to the job summary
        if: ${{ !cancelled() }}
        run: sed 's/^/    /' "$RUNNER_TEMP/build.log" >> "$GITHUB_STEP_SUMMARY"
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    needs: build
    if: ${{ !cancelled() && needs.build.result == 'success' && github.event_name != 'pull_request' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
