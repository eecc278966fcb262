name: gdjls
description: Checks a Godot-JVM game's scripts and scenes, and guards what Godot sees of them.

inputs:
  path:
    description: The game's folder, from the top of the checkout.
    default: .
  error-on-warning:
    description: Set it to true to fail on warnings too.
    default: "false"
  sarif-file:
    description: Also write the findings to this file, for code scanning.
    default: ""
  diff-base:
    description: A commit to compare with. A breaking change since then fails the step.
    default: ""
  executable:
    description: An installed gdjls. Without it, gdjls is built from this action's sources, which needs Ubuntu or Debian.
    default: ""

runs:
  using: composite
  steps:
    - name: Build gdjls
      if: inputs.executable == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        .ci/packages install build
        make -s -j"$(nproc)" BUILD="$RUNNER_TEMP/gdjls"

    - name: Check
      shell: bash
      env:
        EXECUTABLE: ${{ inputs.executable }}
        GAME: ${{ inputs.path }}
        ERROR_ON_WARNING: ${{ inputs.error-on-warning }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        DIFF_BASE: ${{ inputs.diff-base }}
      run: |
        gdjls=${EXECUTABLE:-$RUNNER_TEMP/gdjls/gdjls}
        options=(--output-format github)
        case $ERROR_ON_WARNING in
          true) options+=(--error-on-warning) ;;
          false) ;;
          *) echo "::error::error-on-warning must be true or false"; exit 2 ;;
        esac
        if [ -n "$SARIF_FILE" ]; then
          "$gdjls" check --exit-zero --output-format sarif --output-file "$SARIF_FILE" -- "$GAME"
        fi

        # The comparison runs even if the check fails, so that one run shows both.
        status=0
        "$gdjls" check "${options[@]}" -- "$GAME" || status=$?
        if [ -n "$DIFF_BASE" ]; then
          if ! commit=$(git rev-parse --quiet --verify --end-of-options "$DIFF_BASE^{commit}"); then
            git fetch --quiet --depth=1 --end-of-options origin "$DIFF_BASE"
            commit=FETCH_HEAD
          fi
          base=$(mktemp -d "$RUNNER_TEMP/gdjls-base.XXXXXX")
          git worktree add --quiet --detach "$base" "$commit"
          trap 'git worktree remove --force "$base"' EXIT
          "$gdjls" diff -- "$base/$GAME" "$GAME" || status=$?
        fi
        exit "$status"
