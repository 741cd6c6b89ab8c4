# Trains an image classifier with DistributedDataParallel. It draws its own data, and needs no GPU.
# To use several GPUs, with a process for each, launch with --gpus 4 or set accelerators.n_accelerators.
# To use more machines, raise distributed.nodes and launch on HOST,HOST, Slurm, Kubernetes or a cloud.
version: 1
project: {name: ddp, type: local}

params:
  epochs: {type: int, default: 8, min: 1, help: Passes over the images}
  layers: {type: string, default: 16 32 64, help: The channels of each convolution}
  learning_rate: {type: float, default: 0.05, min: 0, help: The highest learning rate}
  num_samples: {type: int, default: 2000, min: 0, help: "Images in each epoch, or 0 for all"}
  batch: {type: int, default: 32, min: 1, help: "Images in each step, over all processes together"}
  data_path: {type: string, default: "", help: A folder with a folder of images for each class. Empty for drawn shapes}
  load_path: {type: string, default: "", help: A checkpoint whose weights to start from}
  output_path: {type: string, default: output, help: The folder for the checkpoint and the exported model}
  log_path: {type: string, default: logs, help: The folder for TensorBoard's files}
  skip_export: {type: bool, default: false, help: Do not export the model}

environment: {conda: conda.yml}

resources:
  accelerators: auto # A GPU where there is one, else the CPU.

distributed:
  nodes: 1
  processes_per_node: gpu # One process where there is no GPU.
  rendezvous: c10d

run:
  script:
    - >-
      torchrun train.py --epochs ${{ params.epochs }} --layers ${{ params.layers }}
      --learning-rate ${{ params.learning_rate }} --num-samples ${{ params.num_samples }} --batch ${{ params.batch }}
      --data-path ${{ params.data_path }} --load-path ${{ params.load_path }}
      --output-path ${{ params.output_path }} --log-path ${{ params.log_path }} --skip-export ${{ params.skip_export }}

io:
  outputs:
    - {from: "${{ params.output_path }}"}
    - {from: "${{ params.log_path }}"}
    - {from: "samples/*"}
