name: Publish

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * *" # after arXiv's daily announcement
  workflow_dispatch:
    inputs:
      deploy_only:
        description: Build and deploy, without fetching or committing
        type: boolean
        default: false

permissions: {}

# A group holds one waiting run, and cancels it when another comes. So runs that fetch wait only for each other.
concurrency:
  group: publish-${{ github.ref }}-${{ github.event_name != 'push' && !inputs.deploy_only }}
  cancel-in-progress: false

defaults:
  run:
    shell: bash # with pipefail, so that `tee` hides no failure

env:
  MAY_COMMIT: ${{ github.event_name != 'pull_request' && !inputs.deploy_only }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    permissions:
      actions: write # to start the run that deploys a new commit
      contents: write
      pages: read
    outputs:
      committed: ${{ steps.commit.outputs.pushed }}
      fetch: ${{ steps.fetch.outcome }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.ref }} # as it is now, and not as it was when this run began to wait
          fetch-depth: 0 # a dump with no date of its own takes that of its commit
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install .
      - uses: actions/cache@v5
        with:
          path: |
            .cache/paperdigest
            content/generated
            site
          key: paperdigest-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: paperdigest-
      - id: fetch
        name: Fetch
        if: env.MAY_COMMIT == 'true' && github.event_name != 'push'
        continue-on-error: true # what arrived is still published, and the last job turns the run red
        timeout-minutes: 60
        run: paperdigest fetch 2>&1 | tee -a "$RUNNER_TEMP/log"
      - name: "Identify, under `identify: true`"
        if: env.MAY_COMMIT == 'true'
        env:
          OPENALEX_API_KEY: ${{ secrets.OPENALEX_API_KEY }}
        run: |
          timeout 20m paperdigest identify --if-enabled 2>&1 | tee -a "$RUNNER_TEMP/log" ||
            echo "::warning::Not every paper could be looked up. The next run goes on."
      - id: model
        uses: actions/cache/restore@v5
        if: env.MAY_COMMIT == 'true'
        with:
          path: ~/.cache/huggingface
          key: models-${{ hashFiles('pyproject.toml', 'mkdocs.yml', 'vendor/*') }}
          restore-keys: models-
      - id: write
        name: Write headlines or cards
        if: env.MAY_COMMIT == 'true'
        env:
          WRITER_API_KEY: ${{ secrets.WRITER_API_KEY }}
        run: |
          if ! timeout 40m paperdigest write 2>&1 | tee -a "$RUNNER_TEMP/log"; then
            echo "::warning::Not every headline or card could be written, so those papers keep the rules' headlines."
          elif compgen -G "$HOME/.cache/huggingface/hub/*/snapshots/*/model.safetensors"; then
            echo "whole=true" >> "$GITHUB_OUTPUT"
          fi
      # A key is never overwritten, so only a model that has come whole is saved.
      - uses: actions/cache/save@v5
        if: steps.write.outputs.whole && steps.model.outputs.cache-hit != 'true'
        with:
          path: ~/.cache/huggingface
          key: ${{ steps.model.outputs.cache-primary-key }}
      - name: Commit what arrived
        if: env.MAY_COMMIT == 'true'
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add content ':!content/ledger.jsonl'
          git diff --cached --quiet || git commit --message "Add the papers and headlines of $(date -u +%F)"
      - id: pages
        if: github.event_name != 'pull_request'
        uses: actions/configure-pages@v6
      - name: Build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: paperdigest build 2>&1 | tee -a "$RUNNER_TEMP/log"
      # Pages may keep the old site if one commit is deployed twice, and a run deploys under the commit that started
      # it. A push with the workflow's token starts no run, so this asks for one.
      - id: commit
        name: Commit the ledger and push, even if the build failed
        if: ${{ !cancelled() && env.MAY_COMMIT == 'true' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git add content
          git diff --cached --quiet || git commit --message "Add the published addresses to the ledger"
          [ "$(git rev-parse HEAD)" != "$GITHUB_SHA" ] || exit 0
          if git pull --rebase origin "$GITHUB_REF_NAME" && git push origin "HEAD:$GITHUB_REF_NAME"; then
            gh workflow run publish.yml --ref "$GITHUB_REF_NAME" --field deploy_only=true
            echo "pushed=true" >> "$GITHUB_OUTPUT"
          else
            echo "::warning::New papers, headlines and addresses could not be pushed. Let this workflow write to the branch."
          fi
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: touch "$RUNNER_TEMP/log" && sed 's/^/    /' "$RUNNER_TEMP/log" >> "$GITHUB_STEP_SUMMARY"
      - if: github.event_name != 'pull_request' && !steps.commit.outputs.pushed
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    if: github.event_name != 'pull_request' && !needs.build.outputs.committed
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages # which takes one deployment at a time
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  failed-source:
    needs: build
    if: needs.build.outputs.fetch == 'failure'
    runs-on: ubuntu-latest
    steps:
      - run: echo "::error::A source failed. The summary of the build job names it." && exit 1
