#!/usr/bin/env bash
# Runs a command beside a Kubernetes cluster of one real node, with no route out, and ends the cluster with it.
# The node has two mock T4s, no DNS and no storage class. Its one image, localhost/box:1, is busybox.
# Exits with 77, which CTest reports as a skip, without root, cgroup v1 or the programs.
set -euo pipefail

deps=${SORTIE_DEPS:-${XDG_CACHE_HOME:-$HOME/.cache}/sortie-build}
export PATH="$deps/kubernetes/bin:$PATH:/usr/sbin:/sbin"
controllers=(cpu cpuacct cpuset memory devices freezer blkio pids)

skip() {
    echo "Skipped: the test cluster needs $1." >&2
    exit 77
}

await() {
    local end=$((SECONDS + 240))
    until "$@" >/dev/null 2>&1; do
        if ((SECONDS > end)); then
            echo "The cluster did not come up: $*" >&2
            tail -n 5 ./*.log >&2
            exit 1
        fi
        sleep .5
    done
}

# The kubelet makes cgroups at the root of what it sees, so it is shown children of ours as its root.
enter_sandbox() {
    [ "$(id -u)" = 0 ] || skip root
    [ -e /sys/fs/cgroup/memory/memory.limit_in_bytes ] || skip "cgroup v1"
    for program in kubelet kube-apiserver kubectl etcd containerd runc busybox; do
        command -v "$program" >/dev/null || skip "$program, which packaging/setup.sh test installs"
    done
    local isolate=(unshare --cgroup --net --mount --pid --uts --ipc --fork --kill-child --mount-proc)
    "${isolate[@]}" true 2>/dev/null || skip "the right to make namespaces"

    folder=$(mktemp -d /var/tmp/sortie-cluster.XXXXXX)
    groups=()
    sandbox=
    trap leave_sandbox EXIT
    local controller path parent
    while IFS=: read -r _ controller path; do
        controller=${controller#name=}
        parent=/sys/fs/cgroup/${controller:-unified}${path%/}
        [ -d "$parent" ] || continue
        mkdir "$parent/${folder##*/}" 2>/dev/null || skip "the right to make cgroups"
        groups+=("$parent/${folder##*/}")
        if [ "$controller" = cpuset ]; then
            cat "$parent/cpuset.cpus" >"${groups[-1]}/cpuset.cpus"
            cat "$parent/cpuset.mems" >"${groups[-1]}/cpuset.mems"
        fi
    done </proc/self/cgroup
    (
        for group in "${groups[@]}"; do echo "$BASHPID" >"$group/cgroup.procs"; done
        SORTIE_TEST_CLUSTER=$folder exec "${isolate[@]}" bash "$0" "$@"
    ) &
    sandbox=$!
    wait "$sandbox"
}

# shellcheck disable=SC2317 # A trap calls it.
leave_sandbox() {
    [ -z "$sandbox" ] || kill -KILL "$sandbox" 2>/dev/null || true
    for _ in {1..100}; do
        for group in "${groups[@]}"; do find "$group" -depth -type d -exec rmdir {} + 2>/dev/null || true; done
        if [ ${#groups[@]} = 0 ] || [ -z "$(ls -d "${groups[@]}" 2>/dev/null)" ]; then break; fi
        sleep .1
    done
    rm -rf "$folder"
}

prepare_machine() {
    ip link set lo up
    hostname node1
    ip link add n0 type bridge
    ip addr add 10.99.0.1/24 dev n0
    ip link set n0 up
    for place in /run /var/lib /var/log; do mount -t tmpfs tmpfs $place; done
    mount -t sysfs -o ro sysfs /sys
    mount -t tmpfs tmpfs /sys/fs/cgroup
    for controller in "${controllers[@]}"; do
        mkdir "/sys/fs/cgroup/$controller"
        mount -t cgroup -o "$controller" cgroup "/sys/fs/cgroup/$controller"
    done
    mkdir /sys/fs/cgroup/systemd
    mount -t cgroup -o none,name=systemd cgroup /sys/fs/cgroup/systemd
    # The kubelet insists on three machine-wide settings. The real ones become read-only, and it sees copies.
    for part in vm kernel fs; do
        mount --bind /proc/sys/$part /proc/sys/$part
        mount -o remount,bind,ro /proc/sys/$part
    done
    for setting in vm/overcommit_memory=1 kernel/panic=10 kernel/panic_on_oops=1; do
        copy=$(mktemp -p /run)
        echo "${setting#*=}" >"$copy"
        mount --bind "$copy" "/proc/sys/${setting%=*}"
    done
    mount --make-rshared /
}

start_api() {
    openssl genrsa -out accounts.key 2048 2>/dev/null
    local token
    token=$(openssl rand -hex 16)
    echo "$token,admin,1,system:masters" >tokens.csv
    etcd --data-dir /run/etcd >etcd.log 2>&1 &
    kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir="$PWD/pki" --advertise-address=10.99.0.1 \
        --token-auth-file=tokens.csv --authorization-mode=RBAC --service-cluster-ip-range=10.96.0.0/24 \
        --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key \
        --service-account-issuer=https://kubernetes.default.svc \
        --kubelet-preferred-address-types=InternalIP >api.log 2>&1 &
    cat >kubeconfig <<END
apiVersion: v1
kind: Config
clusters: [{name: lab, cluster: {server: "https://10.99.0.1:6443", certificate-authority: $PWD/pki/apiserver.crt}}]
users: [{name: admin, user: {token: "$token"}}]
contexts: [{name: lab, context: {cluster: lab, user: admin}}]
current-context: lab
END
}

start_runtime() {
    mkdir cni
    cat >cni/10.conflist <<END
{"cniVersion": "0.4.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "isGateway": true,
 "ipam": {"type": "host-local", "subnet": "10.88.0.0/24", "routes": [{"dst": "10.99.0.0/24"}]}}]}
END
    cat >containerd.toml <<END
version = 2
root = "$PWD/containerd"
state = "/run/containerd"
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/pause:1"
restrict_oom_score_adj = true
disable_apparmor = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/usr/lib/cni"
conf_dir = "$PWD/cni"
END
    containerd -c containerd.toml >containerd.log 2>&1 &
}

# It also bears the name of the default staging image, so that nothing tries to pull that.
import_image() {
    mkdir -p image/bin image/tmp
    chmod 1777 image/tmp
    cp "$(command -v busybox)" image/bin
    for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "image/bin/$applet"; done
    tar -C image -cf layer.tar .
    cat >config.json <<END
{"architecture": "amd64", "os": "linux",
 "config": {"Env": ["PATH=/bin"], "Cmd": ["sh", "-c", "trap exit TERM; sleep 2147483647 & wait"]},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$(sha256sum layer.tar | cut -c1-64)"]}}
END
    echo '[{"Config": "config.json", "Layers": ["layer.tar"],
            "RepoTags": ["localhost/pause:1", "localhost/box:1", "busybox:1.36"]}]' >manifest.json
    tar -cf image.tar manifest.json config.json layer.tar
    await ctr --namespace k8s.io images import image.tar
}

start_node() {
    await kubectl get --raw /readyz
    local common=(--kubeconfig=kubeconfig --leader-elect=false --secure-port=0)
    kube-controller-manager "${common[@]}" --service-account-private-key-file=accounts.key \
        --root-ca-file=pki/apiserver.crt --flex-volume-plugin-dir="$PWD/flex" --node-monitor-grace-period=10m \
        >controllers.log 2>&1 &
    kube-scheduler "${common[@]}" >scheduler.log 2>&1 &
    cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
protectKernelDefaults: true
failSwapOn: false
oomScoreAdj: 0
makeIPTablesUtilChains: false
resolvConf: ""
volumePluginDir: $PWD/flex
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 50Mi}
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}} # Nothing outside can reach it.
authorization: {mode: AlwaysAllow}
END
    kubelet --config=kubelet.yaml --kubeconfig=kubeconfig --node-ip=10.99.0.1 \
        --node-labels=nvidia.com/gpu.product=Tesla-T4,nvidia.com/gpu.memory=15360 >kubelet.log 2>&1 &
    await kubectl wait --for=condition=Ready node/node1 --timeout=10s
    await kubectl get serviceaccount default
    # They count for scheduling, and no device reaches a pod.
    kubectl patch node node1 --subresource=status --type=merge \
        -p '{"status": {"capacity": {"nvidia.com/gpu": "2"}, "allocatable": {"nvidia.com/gpu": "2"}}}' >/dev/null
}

if [ $$ != 1 ]; then
    enter_sandbox "$@"
    exit
fi

unset "${!KUBERNETES_@}" {http,https,all,no}_proxy {HTTP,HTTPS,ALL,NO}_PROXY
export KUBECONFIG=$SORTIE_TEST_CLUSTER/kubeconfig KUBECACHEDIR=$SORTIE_TEST_CLUSTER/cache
export YOLO_OFFLINE=true SORTIE_TEST_OFFLINE=1 AWS_EC2_METADATA_DISABLED=true
pushd "$SORTIE_TEST_CLUSTER" >/dev/null
prepare_machine
start_api
start_runtime
import_image
start_node
popd >/dev/null
# This shell stays as process 1, to collect the processes that detach.
"$@"
exit $?
