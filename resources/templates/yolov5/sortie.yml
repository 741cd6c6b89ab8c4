# Fine-tunes YOLOv5n on COCO128, the first 128 photographs of COCO, with YOLOv5's own train.py.
# YOLOv5 is under the AGPL; the first launch fetches it, with 11 MB of weights and images.
version: 1
project: {name: yolov5, type: local}

params:
  epochs: {type: int, default: 3, min: 1, help: Passes over the data}
  size: {type: int, default: 320, min: 64, help: The longer side of a training image in pixels}
  batch: {type: int, default: 16, min: 1, help: Images in each step}

env:
  YOLOV5_REPOSITORY: https://github.com/ultralytics/yolov5
  YOLOV5_COMMIT: 0d642de521fd399d667d7aeaa654c5e7da965df5
  WEIGHTS_URL: https://github.com/ultralytics/yolov5/releases/download/v7.0/yolov5n.pt
  COCO128_URL: https://github.com/ultralytics/assets/releases/download/v0.0.0/coco128.zip
  YOLOV5_CONFIG_DIR: fetched/settings
  YOLO_AUTOINSTALL: "false" # Or YOLOv5 would change the environment with pip.

environment: {conda: conda.yml}

resources:
  accelerators: auto # A GPU where there is one, else the CPU.

prepare:
  script:
    - bash fetch.sh
  creates: fetched

run:
  script:
    - >-
      python train.py --data fetched/yolov5/data/coco128.yaml --weights fetched/yolov5n.pt
      --epochs ${{ params.epochs }} --img ${{ params.size }} --batch-size ${{ params.batch }}
      --project runs --name train --exist-ok --noplots
    - mkdir -p samples
    - cp fetched/yolov5/data/images/*.jpg samples

service:
  script:
    - bash fetch.sh # For YOLOv5's code; `prepare` belongs to training.
    - python serve.py
  port: 8000
  health: /health
  resources: {memory: 2}

io:
  outputs:
    - {from: "runs/train/weights/*.pt"}
    - {from: runs/train/results.csv}
    - {from: "samples/*.jpg"}
