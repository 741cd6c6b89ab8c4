# Every key of the spec, with the comments and mixed styles that real files have.
version: 1
project: {name: birds, type: git, url: "https://example.com/birds.git", ref: v1.10}

params:
  epochs: {type: int, default: 10, min: 1, max: 500, help: Passes over the data}  # try 50
  size:
    type: string
    default: small
    choices: [small, large]
env:
  WANDB_MODE: offline  # no account needed
  RUN_NAME: birds-${{ params.size }}
secrets: [HF_TOKEN]

environment:
  pip: requirements.txt
  download: 512M
setup:
  script:
  - pip install -e .  # our own package
prepare: {script: [python make_data.py], creates: data/train, where: target}

# The training itself.
run:
  script:
    - nvidia-smi || true
    # This one takes a while.
    - python train.py --epochs ${{ params.epochs }}
    - |
      if [ -f best.pt ]; then
        echo done
      fi
test: {script: [pytest tests]}
teardown: null  # nothing yet

resources:
  clouds: [aws, gcp]  # we have credit there
  regions: []
  areas: [europe]
  accelerators: {name: [T4, L4], n_accelerators: 2, vram: 16, compute_capability: "7.5"}
  vcpus: 4
  memory: 64Gi
  storage: 1T
  persistent_disk: 0
  instance_types: []
  spot: true
  max_price: 1.5
distributed:
  nodes: 2
  roles:
    reader: {script: [python feed.py], count: 3, resources: {vcpus: 8}}
job:
  autostop: {enabled: false, timeout_minutes: 5}
  budget: 25
  max_hours: 6
  retries: 1
  notification:
    email_on_success: false
    email_recipient: me@example.com
    webhook: https://example.com/hook
io:
  inputs:
    - from: s3://bucket/birds.zip  # 3 GB
      to: data/birds
      extract: true
    - {from: "host:/data/extra/"}
  outputs: [{from: "runs/**/*.pt", to: "s3://bucket/out/"}]
service: {script: [python app.py], port: 9000, health: /ok, replicas: 2, resources: {memory: 4}}
kubernetes:
  pod:
    volumes:
      - {name: shm, emptyDir: {medium: Memory}}
    priority: 5
  queue: research
slurm: {options: ["--nodelist=a,b"]}
x-team: vision  # ours, not Sortie's
