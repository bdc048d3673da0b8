name: policies
on: pull_request
permissions:
  contents: read
jobs:
  orcheck:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - uses: ./
        with: {models: specs/policies}
