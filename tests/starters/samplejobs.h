#pragma once

#include <QString>

/// One job in each format. "hunter2" stands wherever a secret could leak.
namespace sortie::test {

inline const QString skyTask = R"(name: tuner
num_nodes: 2
workdir: .
envs: {EPOCHS: 010, BUCKET: corpus, HF_TOKEN: hunter2, USER_NAME: null}
resources:
  infra: aws/us-west-2
  accelerators: a100-80gb:4
  cpus: 8+
  memory: 32+
  use_spot: yes
  image_id: docker:repo/image:1.0
  disk_tier: best
file_mounts:
  /data: {source: "s3://${BUCKET}/text", mode: MOUNT}
  ~/.ssh/id_rsa: ~/.ssh/id_rsa
  /other: gs://elsewhere
setup: pip install -r requirements.txt
run: |
  cd src
  python train.py --rank $SKYPILOT_NODE_RANK \
    --note "a: b # c"
)";

inline const QString kubernetesJob = R"(apiVersion: v1
kind: Secret
metadata: {name: keys}
stringData: {BUCKET_KEY: hunter2}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fit, namespace: research}
spec:
  backoffLimit: 2
  activeDeadlineSeconds: 5400
  template:
    spec:
      restartPolicy: Never
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {key: nvidia.com/gpu.memory, operator: Gt, values: ["20000"]}
              - {key: nvidia.com/gpu.product, operator: In, values: [NVIDIA-A100-SXM4-80GB]}
      containers:
      - {name: proxy, image: proxy, env: [{name: PROXY_TOKEN, value: hunter2}]}
      - name: trainer
        image: repo/trainer
        command: [python, train.py]
        args: [--title, "it's $HOME; ok", --out=$(OUT)/a]
        env:
        - {name: OUT, value: /out}
        - {name: DB_PASSWORD, value: hunter2}
        envFrom: [{secretRef: {name: keys}}, {configMapRef: {name: remote}}]
        resources:
          requests: {cpu: 1500m}
          limits: {cpu: 4, memory: 64Gi, nvidia.com/gpu: 2}
        volumeMounts: [{name: shm, mountPath: /dev/shm}]
      volumes: [{name: shm, emptyDir: {medium: Memory}}]
---
apiVersion: v1
kind: Service
metadata: {name: board}
)";

inline const QString gradientCommand =
    "$ gradient experiments run multinode \\\n"
    "  --name masks --projectId <some project> \\   \n"
    "  --workerContainer repo/masks --workerMachineType p3.8xlarge --workerCount 3 \\\n"
    "  --workerCommand \"python train.py --title \\\"a b\\\"\" \\\n"
    "  --parameterServerCommand “python serve.py” --parameterServerMachineType C5 \\\n"
    "  --workspace=https://me:hunter2@example.com/masks.git --apiKey hunter2 \\\n"
    "  --experimentEnv '{\"EPOCHS\":5}' --isPreemptible \\\n"
    "  --datasetName a --datasetUri s3://sets/a.zip --datasetName b --datasetUri s3://sets/b\n"
    "echo done\n";

} // namespace sortie::test
