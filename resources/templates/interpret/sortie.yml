# Shows which pixels a classifier goes by, with Captum. It takes the checkpoint of a finished job of the ddp
# template, and its images open in Results. For a model of your own, change classifier.py.
version: 1
project: {name: interpret, type: local}

params:
  job: {type: string, help: The id of the job that trained the model}
  checkpoint: {type: string, default: output/last.pt, help: Among that job's outputs}
  images: {type: string, default: trained/samples, help: "That job's samples, or a folder of images in this project"}
  count: {type: int, default: 12, min: 1, help: The most images to explain}
  steps: {type: int, default: 50, min: 2, help: More make the integrated gradients more exact}

environment: {conda: conda.yml}

resources:
  accelerators: auto # A GPU where there is one, else the CPU.

run:
  script:
    - >-
      python interpret.py trained/model.pt ${{ params.images }}
      --count ${{ params.count }} --steps ${{ params.steps }}

io:
  inputs:
    - {from: "job:${{ params.job }}/${{ params.checkpoint }}", to: trained/model.pt}
    - {from: "job:${{ params.job }}/samples", to: trained/samples}
  outputs:
    - {from: heat-maps}
