# Save as .pre-commit-config.yaml, fill in the two placeholders, and run `pre-commit install`.
repos:
  - repo: GDJLS_GIT_URL
    rev: GDJLS_REVISION
    hooks:
      - id: gdjls
