# Add to .gitlab-ci.yml, and set the CI/CD variable GDJLS_URL to where you keep the static Linux binary.
.gdjls:
  image: buildpack-deps:bookworm-scm # Any image with curl and git will do.
  variables:
    GAME: .
  before_script:
    - scratch=$(mktemp -d)
    - curl --fail --silent --show-error --location --output "$scratch/gdjls" "$GDJLS_URL"
    - chmod +x "$scratch/gdjls"

gdjls-check:
  extends: .gdjls
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - $scratch/gdjls check --exit-zero --output-format gitlab --output-file gl-code-quality-report.json "$GAME"
    - $scratch/gdjls check "$GAME"
  artifacts:
    reports:
      codequality: gl-code-quality-report.json

gdjls-diff:
  extends: .gdjls
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - git fetch --quiet --depth=1 origin "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - git worktree add --quiet --detach "$scratch/base" FETCH_HEAD
    - $scratch/gdjls diff "$scratch/base/$GAME" "$GAME"
