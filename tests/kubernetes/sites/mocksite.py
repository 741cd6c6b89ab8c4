"""Stands in for what a site adds to Kubernetes, on the real API server: a volume provisioner, and Kueue.

Kueue is shaped after v0.19. A LocalQueue admits work while it has the label open=yes, and takes back what it
had admitted once it has open=preempt. In a namespace with the label queues=required, work in no queue is held
back, as with manageJobsWithoutQueueName.

Usage: mocksite.py FOLDER ADDRESS
"""

import base64
import http.server
import json
import os
import ssl
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from pathlib import Path

QUEUE = "kueue.x-k8s.io/queue-name"
GROUP = "kueue.x-k8s.io/pod-group-name"
GATE = {"name": "kueue.x-k8s.io/admission"}
KUEUE = "/apis/kueue.x-k8s.io/v1beta2"
NO_QUOTA = (
    "couldn't assign flavors to pod set main: "
    "insufficient unused quota for nvidia.com/gpu in flavor t4, 1 more needed"
)
PREEMPTED = (
    "Preempted to accommodate a workload (UID: 1, JobUID: 2) due to prioritization in the ClusterQueue"
)

folder, address = Path(sys.argv[1]), sys.argv[2]
cluster = Path(os.environ["SORTIE_TEST_CLUSTER"])
token = (cluster / "tokens.csv").read_text().split(",")[0]
trust = ssl.create_default_context(cafile=cluster / "pki/apiserver.crt")


def api(method, path, body=None):
    """Returns nothing for an object that has gone, or is there already."""
    kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
    request = urllib.request.Request(
        f"https://{address}:6443{path}",
        body and json.dumps(body).encode(),
        {"Authorization": f"Bearer {token}", "Content-Type": kind},
        method=method,
    )
    try:
        with urllib.request.urlopen(request, context=trust) as answer:
            return json.load(answer)
    except urllib.error.HTTPError as error:
        if error.code not in (404, 409):
            raise RuntimeError(error.read()) from error
        return {}


def items(path):
    return api("GET", path).get("items", [])


def labels(thing):
    return thing["metadata"].get("labels", {})


def provision():
    for claim in items("/api/v1/persistentvolumeclaims"):
        meta, spec = claim["metadata"], claim["spec"]
        notes = meta.get("annotations", {})
        provisioner = notes.get("volume.kubernetes.io/storage-provisioner")
        if claim["status"]["phase"] != "Pending" or not provisioner:
            continue
        path = folder / "volumes" / meta["namespace"] / meta["name"]
        path.mkdir(parents=True, exist_ok=True)
        path.chmod(0o777)
        volume = {
            "metadata": {
                "name": "pvc-" + meta["uid"],
                "annotations": {"pv.kubernetes.io/provisioned-by": provisioner},
            },
            "spec": {
                "capacity": spec["resources"]["requests"],
                "accessModes": spec["accessModes"],
                "storageClassName": spec["storageClassName"],
                "hostPath": {"path": str(path)},
                "claimRef": {key: meta[key] for key in ("namespace", "name", "uid")},
            },
        }
        api("POST", "/api/v1/persistentvolumes", volume)


def condition(kind, status, reason, message=""):
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    return {"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": now}


def decide(kind, name, owners, is_held):
    """Keeps the Workload of a Job or of pods up to date. Returns "admit", "evict" or nothing."""
    meta = owners[0]["metadata"]
    base = f"{KUEUE}/namespaces/{meta['namespace']}"
    queue = labels(owners[0])[QUEUE]
    state = labels(api("GET", f"{base}/localqueues/{queue}") or {"metadata": {}}).get("open")
    workload = api("GET", f"{base}/workloads/{name}")
    if not workload:
        version = "batch/v1" if kind == "Job" else "v1"
        references = [
            {
                "apiVersion": version,
                "kind": kind,
                "name": one["metadata"]["name"],
                "uid": one["metadata"]["uid"],
            }
            for one in owners
        ]
        own = {"kueue.x-k8s.io/job-uid": meta["uid"]} if kind == "Job" else {}
        metadata = {"name": name, "labels": own, "ownerReferences": references}
        body = {"apiVersion": KUEUE.removeprefix("/apis/"), "kind": "Workload", "metadata": metadata}
        api("POST", f"{base}/workloads", body | {"spec": {"queueName": queue}})
    conditions = {one["type"]: one for one in workload.get("status", {}).get("conditions", [])}
    verdict = None
    if is_held and state == "yes":
        verdict = "admit"
        conditions["QuotaReserved"] = condition("QuotaReserved", "True", "QuotaReserved")
        if "Evicted" in conditions:
            conditions["Evicted"] = condition("Evicted", "False", "QuotaReserved", "Previously: " + PREEMPTED)
    elif not is_held and state == "preempt":
        verdict = "evict"
        conditions["Evicted"] = condition("Evicted", "True", "Preempted", PREEMPTED)
    elif is_held and conditions.get("QuotaReserved", {}).get("status") != "False":
        conditions["QuotaReserved"] = condition("QuotaReserved", "False", "Pending", NO_QUOTA)
    else:
        return None
    api("PATCH", f"{base}/workloads/{name}", {"status": {"conditions": list(conditions.values())}})
    return verdict


def admit():
    for job in items(f"/apis/batch/v1/jobs?labelSelector={QUEUE}"):
        meta = job["metadata"]
        if verdict := decide("Job", "job-" + meta["name"], [job], job["spec"]["suspend"]):
            path = f"/apis/batch/v1/namespaces/{meta['namespace']}/jobs/{meta['name']}"
            api("PATCH", path, {"spec": {"suspend": verdict == "evict"}})
    groups = {}
    for pod in items("/api/v1/pods?labelSelector=kueue.x-k8s.io/managed"):
        if QUEUE in labels(pod):
            groups.setdefault(labels(pod).get(GROUP, "pod-" + pod["metadata"]["uid"]), []).append(pod)
    for name, pods in groups.items():
        size = int(pods[0]["metadata"].get("annotations", {}).get("kueue.x-k8s.io/pod-group-total-count", 1))
        if len(pods) == size and decide("Pod", name, pods, "schedulingGates" in pods[0]["spec"]) == "admit":
            for meta in (pod["metadata"] for pod in pods):
                path = f"/api/v1/namespaces/{meta['namespace']}/pods/{meta['name']}"
                api("PATCH", path, {"spec": {"schedulingGates": None}})


def mutation(request):
    """What Kueue's webhooks do to a new Job or pod."""
    thing, space = request["object"], request["namespace"]
    if thing["metadata"].get("ownerReferences"):
        return []
    own = dict(labels(thing))
    if QUEUE not in own and api("GET", f"{KUEUE}/namespaces/{space}/localqueues/default"):
        own[QUEUE] = "default"
    if QUEUE not in own and labels(api("GET", f"/api/v1/namespaces/{space}")).get("queues") != "required":
        return []
    if thing["kind"] == "Job":
        changes = {"/metadata/labels": own, "/spec/suspend": True}
    else:
        changes = {
            "/metadata/labels": own | {"kueue.x-k8s.io/managed": "true"},
            "/spec/schedulingGates": [GATE],
        }
    return [{"op": "add", "path": path, "value": value} for path, value in changes.items()]


class Webhook(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = review.pop("request")
        patch = base64.b64encode(json.dumps(mutation(request)).encode()).decode()
        review["response"] = {
            "uid": request["uid"],
            "allowed": True,
            "patchType": "JSONPatch",
            "patch": patch,
        }
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(review).encode())

    def log_message(self, *_):
        pass


def install():
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    for kind in ("LocalQueue", "Workload"):
        plural = kind.lower() + "s"
        spec = {
            "group": "kueue.x-k8s.io",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1beta2", "served": True, "storage": True, "schema": schema}],
        }
        definition = {"metadata": {"name": plural + ".kueue.x-k8s.io"}, "spec": spec}
        api("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", definition)

    key, certificate = folder / "webhook.key", folder / "webhook.crt"
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=kueue -addext subjectAltName=IP:{address}".split()
    subprocess.run(
        ["openssl", *request, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    identity = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    identity.load_cert_chain(certificate, key)
    server = http.server.ThreadingHTTPServer((address, 0), Webhook)
    server.socket = identity.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    client = {
        "url": f"https://{address}:{server.server_port}/",
        "caBundle": base64.b64encode(certificate.read_bytes()).decode(),
    }
    rule = {
        "apiGroups": ["", "batch"],
        "apiVersions": ["v1"],
        "operations": ["CREATE"],
        "resources": ["pods", "jobs"],
    }
    hook = {
        "name": "mock.kueue.x-k8s.io",
        "clientConfig": client,
        "rules": [rule],
        "sideEffects": "None",
        "timeoutSeconds": 30,
        "admissionReviewVersions": ["v1"],
    }
    hooks = {"metadata": {"name": "kueue"}, "webhooks": [hook]}
    api("POST", "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations", hooks)


folder.mkdir(exist_ok=True)
install()
print("ready", flush=True)
while True:
    provision()
    admit()
    time.sleep(0.5)
