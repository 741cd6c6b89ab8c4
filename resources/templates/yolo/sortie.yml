# Trains YOLO11n from scratch on drawn shapes, in a minute or two, with no dataset or account.
# For your own images, set `data` to your data.yaml, `size` to 640 and `model` to yolo11n.pt.
version: 1
project: {name: shapes, type: local}

params:
  epochs: {type: int, default: 15, min: 1, help: Passes over the data}
  data: {type: string, default: data/shapes/data.yaml, help: The dataset's data.yaml}
  model: {type: string, default: yolo11n.yaml, help: "A .yaml starts from scratch, a .pt from trained weights"}
  size: {type: int, default: 128, min: 32, help: The side of a training image in pixels}
  batch: {type: int, default: 8, min: 1, help: Images in each step}

env:
  YOLO_OFFLINE: "true" # No update checks or usage reports.

environment: {conda: conda.yml}

resources:
  accelerators: auto # A GPU where there is one, else the CPU.

prepare:
  script:
    - python draw_shapes.py data/shapes
  creates: data/shapes

run:
  script:
    - >-
      python train.py --epochs ${{ params.epochs }} --data ${{ params.data }} --model ${{ params.model }}
      --size ${{ params.size }} --batch ${{ params.batch }}

service:
  script:
    - python serve.py
  port: 8000
  health: /health
  resources: {memory: 2}

io:
  outputs:
    - {from: "runs/train/weights/*.pt"}
    - {from: "runs/train/results.csv"}
    - {from: "samples/*.png"}
