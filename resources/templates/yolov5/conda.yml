# What YOLOv5's requirements.txt asks for. Conda chooses PyTorch's CUDA build where there is an NVIDIA driver.
name: yolov5
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pytorch=2.10
  - torchvision=0.25
  - ultralytics=8.4.25
  - py-opencv=4.*=headless*
  - git
  - gitpython
  - pandas
  - seaborn
  - setuptools<82
  - tqdm
