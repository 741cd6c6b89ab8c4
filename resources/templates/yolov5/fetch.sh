#!/usr/bin/env bash
# Fetches YOLOv5, its COCO-trained nano weights and COCO128 into fetched/. The spec's env says from where.
set -euo pipefail
: "${YOLOV5_REPOSITORY:?}" "${YOLOV5_COMMIT:?}" "${WEIGHTS_URL:?}" "${COCO128_URL:?}"

if [ -d fetched ]; then
    echo "fetched/ exists. Delete it to fetch again."
    exit
fi
# It gets its name last, so that an interrupted fetch is not taken for a whole one.
rm -rf fetched.partial
mkdir fetched.partial
cd fetched.partial

git init --quiet yolov5
git -C yolov5 remote add origin "$YOLOV5_REPOSITORY"
git -C yolov5 fetch --depth 1 origin "$YOLOV5_COMMIT"
git -C yolov5 checkout --quiet FETCH_HEAD

download() {
    python -c 'import sys, urllib.request; urllib.request.urlretrieve(*sys.argv[1:])' "$1" "$2"
}
download "$WEIGHTS_URL" yolov5n.pt
download "$COCO128_URL" coco128.zip
python -m zipfile --extract coco128.zip datasets # Where YOLOv5's coco128.yaml looks for it.
rm coco128.zip

# YOLOv5 downloads a font of this name at each start on a new machine, and stops where it cannot. Any will do.
mkdir settings
cp "$(python -c 'import matplotlib; print(matplotlib.get_data_path())')/fonts/ttf/DejaVuSans.ttf" settings/Arial.ttf

cd ..
mv fetched.partial fetched
