# Trains Detectron2's Mask R-CNN from scratch on drawn shapes, in a few minutes on a CPU.
# For your own images, set `data` to a folder with train/, val/, train.json and val.json in COCO's format,
# `size` to 800 and `pretrained` to true.
version: 1
project: {name: detectron2, type: local}

params:
  steps: {type: int, default: 300, min: 1, help: Training iterations}
  batch: {type: int, default: 2, min: 1, help: Images in each iteration}
  size: {type: int, default: 128, min: 64, help: The shorter side of an image in pixels}
  rate: {type: float, default: 0.005, min: 0, help: The base learning rate}
  data: {type: string, default: data/shapes, help: The dataset's folder}
  pretrained: {type: bool, default: false, help: "Start from the model zoo's COCO weights, a download of 170 MB"}

environment: {conda: conda.yml}

resources:
  accelerators: auto # A GPU where there is one, else the CPU.

prepare:
  script:
    - python draw_coco.py data/shapes
  creates: data/shapes

run:
  script:
    - >-
      python train_net.py --steps ${{ params.steps }} --batch ${{ params.batch }} --size ${{ params.size }}
      --rate ${{ params.rate }} --data ${{ params.data }} --pretrained ${{ params.pretrained }}

service:
  script:
    - python serve.py
  port: 8000
  health: /health
  resources: {memory: 4}

io:
  outputs:
    - {from: "output/model_*.pth"} # model_last.pth while it trains, then model_final.pth.
    - {from: output/config.yaml} # It describes the network, which the weights alone do not.
    - {from: output/metrics.json}
    - {from: "samples/*"}
