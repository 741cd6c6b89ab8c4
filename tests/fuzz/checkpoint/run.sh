#!/usr/bin/env bash
# Fuzzes the checkpoint reader with libFuzzer and the sanitizers. It needs Clang and its runtime libraries.
# Usage: run.sh BUILD_DIR [SECONDS]. The inputs that it finds are kept in BUILD_DIR/fuzz-checkpoint.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
src=$here/../../../src
build=$(realpath "$1")
mkdir -p "$build/fuzz-checkpoint/corpus"
cd "$build/fuzz-checkpoint"
SORTIE_FUZZ_SEEDS=$PWD/corpus "$build/test-bin/tst_checkpointfuzz" theReaderOnlyRefuses
"${CXX:-clang++}" -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I"$src" \
    "$here/entry.cpp" "$src"/vision/checkpoint/*.cpp "$src"/{base/{hash,message,units},platform/{fd,filestatus,memory,posix/walk}}.cpp -lz -o fuzzer
./fuzzer -max_total_time="${2:-60}" -timeout=10 -max_len=20000 corpus
