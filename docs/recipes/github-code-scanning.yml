# Save as .github/workflows/gdjls.yml, and replace OWNER/gdjls@REVISION by your copy of gdjls.
name: gdjls code scanning
on:
  push:
    branches: [main]
  pull_request:

permissions:
  actions: read
  contents: read
  security-events: write

jobs:
  gdjls:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/gdjls@REVISION
        with:
          sarif-file: gdjls.sarif
      - if: ${{ !cancelled() && hashFiles('gdjls.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: gdjls.sarif
          category: gdjls
