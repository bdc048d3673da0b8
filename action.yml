name: orcheck
description: Proves the models of an agent's safeguard, and fails if a change lets more through. It needs Debian 12, with git.
inputs:
  models:
    description: A model, or a folder of them.
    default: specs
  base:
    description: The revision to compare with, which the checkout must have. Without one, the models are only checked.
    default: ${{ github.event.pull_request.base.sha }}
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find . -type f \( -name '*.[ch]pp' -o -name '*.cmake' -o -name 'CMake*' -o -path './report/*' \) \
          -not -path './build*' -not -path './node_modules/*' -print0 | sort -z | xargs -0 sha256sum | sha256sum)
        echo "hash=${hash%% *}" >>"$GITHUB_OUTPUT"
    - id: cached
      uses: actions/cache/restore@v4
      with:
        path: /opt/orcheck
        key: orcheck-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.cached.outputs.cache-hit != 'true'
      shell: bash
      run: |
        tarball=$("$GITHUB_ACTION_PATH/scripts/package" tarball)
        mkdir -p /opt/orcheck
        tar -xzf "$tarball" -C /opt/orcheck --strip-components 1
    # It is saved at once, since a job that fails saves nothing afterwards.
    - if: steps.cached.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: /opt/orcheck
        key: ${{ steps.cached.outputs.cache-primary-key }}
    - shell: bash
      env:
        MODELS: ${{ inputs.models }}
        BASE: ${{ inputs.base }}
      run: |
        echo /opt/orcheck/bin >>"$GITHUB_PATH"
        git config --global --add safe.directory "$GITHUB_WORKSPACE"
        PATH=/opt/orcheck/bin:$PATH "$GITHUB_ACTION_PATH/scripts/gate" "$MODELS" ${BASE:+"$BASE"} | tee -a "$GITHUB_STEP_SUMMARY"
