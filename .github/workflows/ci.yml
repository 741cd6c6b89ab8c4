name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Make room for the trainers and the build, which take about 15 GB
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet /opt/hostedtoolcache
      # The tests need root and namespaces. They run in a copy, since git distrusts another user's checkout.
      - name: Test and lint on Debian 12
        run: >-
          docker run --rm --init --privileged --volume "$PWD:/checkout:ro" debian:12
          sh -c 'cp -r /checkout /sortie && /sortie/.ci/run .ci/skips-without-cgroup-v1.txt'
