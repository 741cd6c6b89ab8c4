#!/usr/bin/env bash
# Usage: pack.sh [BUILD_FOLDER]
# Writes BUILD_FOLDER/sortie-gpu.tar.xz, which checks Sortie on a CUDA machine that has no network: see run.sh.
# It needs what packaging/test.sh installs and builds.
set -euo pipefail
# shellcheck source=packaging/common.sh
. "$(dirname "$0")/../../packaging/common.sh"

build=$(realpath "${1:-$build}")
data=${SORTIE_TEST_DATA:-$root/../shared/data}
python=$deps/trainers/bin/python
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
bundle=$stage/sortie-gpu
mkdir -p "$bundle"/{bin,lib,include,src,python,data}

say "Copying the programs and their libraries"
for program in sortie sortie-agent; do
    strip -o "$bundle/bin/$program" "$build/bin/$program"
done
system=/usr/lib/$(gcc -dumpmachine)
linked=("$system"/lib{opencv_core,opencv_imgproc,exif,jpeg,png16,xxhash,yaml-cpp,z}.so)
# The machine's own C and C++ runtime must be used, since its PyTorch goes with them.
{
    ldd "$build/bin/sortie" "${linked[@]}" | awk '/=>/ { print $1, $3 }'
    for library in "${linked[@]}"; do echo "$(patchelf --print-soname "$library") $library"; done
} | grep -vE '^lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s|gomp)\.so' | sort -u -k1,1 | while read -r name path; do
    cp -L "$path" "$bundle/lib/$name"
done
# ICU's tables would be a quarter of the bundle, and Qt needs them here only to sort file names by language.
tables=$(basename "$bundle"/lib/libicudata.so.*)
echo "const char icudt${tables##*.}_dat[64];" | gcc -x c -shared -Wl,-soname,"$tables" -o "$bundle/lib/$tables" -
# LD_LIBRARY_PATH would reach the jobs too.
# shellcheck disable=SC2016 # The loader expands it.
patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$bundle/bin/sortie"

say "Copying the sources of sortie-infer and the headers that they need"
cp -r "$root"/src/{base,detection,platform,vision} "$bundle/src"
strip --strip-unneeded -o "$bundle/lib/libsortie_base.a" "$build/src/base/libsortie_base.a"
strip --strip-unneeded -o "$bundle/lib/libsortie_platform.a" "$build/src/platform/libsortie_platform.a"
cp -rL /usr/include/{libexif,nlohmann,yaml-cpp,j{peglib,morecfg,error}.h,libpng16/png*.h,z{lib,conf}.h} \
    "/usr/include/$(gcc -dumpmachine)/jconfig.h" "$bundle/include"
mkdir "$bundle/include/opencv2"
cp -r /usr/include/opencv4/opencv2/{core,imgproc}{,.hpp} /usr/include/opencv4/opencv2/opencv_modules.hpp \
    "$bundle/include/opencv2"

say "Copying the checks, Ultralytics and the data"
cp "$root"/tests/gpu/{run.sh,*.py} "$root/tests/vision/fixtures/cases.py" "$bundle"
cp -r "$deps"/trainers/lib/python3.12/site-packages/ultralytics "$bundle/python"
find "$bundle/python" -name __pycache__ -prune -exec rm -r {} +
PYTHONPATH=$root/tests/vision/fixtures PYTHONDONTWRITEBYTECODE=1 "$root/tests/support/offline.sh" \
    "$python" "$root/tests/gpu/make_detectron2.py" "$bundle/data/detectron2"
if [ -d "$data/coco128" ]; then
    mkdir "$bundle/data/photos"
    find "$data/coco128/images" -name '*.jpg' | sort | awk 'NR % 4 == 0' | xargs cp -t "$bundle/data/photos"
    cp "$data/weights/yolov5n.pt" "$bundle/data"
else
    say "There is no folder of test data, so the bundle draws its images and has no YOLOv5 weights"
fi

say "Compressing"
chmod -R u+w "$bundle"
archive=$build/sortie-gpu.tar.xz
tar -C "$stage" -c sortie-gpu | xz --x86 --lzma2=dict=128MiB >"$archive"
size=$(stat -c %s "$archive")
[ "$size" -lt 35000000 ] || fail "$archive has $size bytes, and must stay under 35 MB."
say "$archive has $((size / 1000000)) MB. On the other machine: tar xf ${archive##*/} && sortie-gpu/run.sh"
