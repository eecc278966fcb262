# Save as .github/workflows/gdjls.yml, and replace OWNER/gdjls@REVISION by your copy of gdjls.
name: gdjls
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gdjls:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/gdjls@REVISION
        with:
          diff-base: ${{ github.event.pull_request.base.sha }}
