# What test_cluster_random.py starts from, and how it may edit that. An edit sets a place to one of the values, or with
# null removes it. Most are valid, some are never, and some only in the right company.

widget_schema:
  type: object
  properties:
    size: {type: integer, maximum: 10, default: 1}
    zone: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
    tags: {type: array, items: {type: string}}
    limits: {type: object, additionalProperties: {type: string}}
    parts:
      type: array
      x-kubernetes-list-type: map
      x-kubernetes-list-map-keys: [name]
      items:
        type: object
        required: [name]
        properties: {name: {type: string}, grade: {type: string, default: plain}}

objects:
- object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "web:1"}], serviceAccountName: web}
  edits:
    spec/replicas: [null, 1, 2, 3]
    spec/strategy: [null, {type: Recreate}, {type: RollingUpdate}, {rollingUpdate: {maxSurge: 2}}]
    spec/template/metadata/annotations/restarted: [null, one, two]
    spec/template/spec/serviceAccountName: [null, web, admin]
    spec/template/spec/nodeSelector: [null, {disk: ssd}, {disk: hdd, zone: a}]
    spec/template/spec/tolerations: [null, [{key: a, operator: Exists}], [{key: b, value: c}, {key: a, operator: Exists}]]
    spec/template/spec/securityContext: [null, {}, {runAsUser: 1000}, {runAsUser: 0, fsGroup: 5}]
    spec/template/spec/volumes:
    - null
    - [{name: data, emptyDir: {}}]
    - [{name: data, configMap: {name: settings}}]
    - [{name: keys, secret: {secretName: tokens}}, {name: data, emptyDir: {medium: Memory}}]
    spec/template/spec/containers/0/image: ["web:1", "web:2", "web:latest"]
    spec/template/spec/containers/0/args: [null, [a], [a, b], [b, a]]
    spec/template/spec/containers/0/env:
    - null
    - [{name: A, value: "1"}]
    - [{name: A, value: "2"}, {name: B, value: "1"}]
    - [{name: B, value: ""}, {name: C, value: "3"}]
    - [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
    - [{name: A, value: "1"}, {name: A, value: "2"}]
    spec/template/spec/containers/0/ports:
    - null
    - [{containerPort: 80}]
    - [{containerPort: 80, name: http}, {containerPort: 81}]
    - [{containerPort: 80}, {containerPort: 80, protocol: UDP}]
    spec/template/spec/containers/0/resources:
    - null
    - {limits: {cpu: 1000m}}
    - {limits: {cpu: 2, memory: 1024Mi}, requests: {cpu: 0.5}}
    - {limit: {cpu: 1}}
    spec/template/spec/containers/0/livenessProbe:
    - null
    - {httpGet: {port: 80}}
    - {httpGet: {port: 80, path: /up}, periodSeconds: 5}
    - {exec: {command: ["true"]}}
- object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: db, image: "db:1"}]}
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  edits:
    spec/replicas: [null, 0, 3]
    spec/podManagementPolicy: [null, OrderedReady, Parallel]
    spec/updateStrategy: [null, {type: OnDelete}, {type: RollingUpdate}, {rollingUpdate: {partition: 1}}]
    spec/template/spec/containers/0/image: ["db:1", "db:2"]
    spec/template/spec/initContainers: [null, [{name: a, image: "a:1"}], [{name: b, image: "b:1"}, {name: a, image: "a:2"}]]
    spec/volumeClaimTemplates/0/spec/resources/requests/storage: [1Gi, 1024Mi, 2Gi]
    spec/volumeClaimTemplates/0/spec/volumeMode: [null, Filesystem]
- object: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{name: a, port: 80}]}}
  edits:
    spec/type: [null, ClusterIP, NodePort, LoadBalancer]
    spec/clusterIP: [null, "", None]
    spec/selector: [null, {app: web}, {app: web, tier: front}]
    spec/sessionAffinity: [null, None, ClientIP]
    spec/ports:
    - [{name: a, port: 80}]
    - [{name: a, port: 80, targetPort: http}]
    - [{name: a, port: 81}]
    - [{name: a, port: 80}, {name: b, port: 443}]
    - [{name: a, port: 80, protocol: TCP}, {name: b, port: 80, protocol: UDP}]
- object: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: one, b: two}}
  edits:
    data/a: [null, one, uno, ""]
    data/b: [null, two, dos]
    data/c: [null, three]
    metadata/annotations: [null, {note: x}, {helm.sh/resource-policy: keep}]
- object: {apiVersion: v1, kind: Secret, metadata: {name: tokens}, stringData: {a: first-token, b: second-token}}
  edits:
    stringData/a: [null, first-token, other-token]
    stringData/b: [null, second-token]
    data/b: [null, dGhpcmQtdG9rZW4=]
    data/c: [null, Zm91cnRoLXRva2Vu]
    type: [null, Opaque, example.test/token]
- object:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: once}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: once, image: "once:1"}]}}}
  edits:
    spec/backoffLimit: [null, 2, 6]
    spec/ttlSecondsAfterFinished: [null, 60]
    spec/template/spec/containers/0/image: ["once:1", "once:2"]
- object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: web}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
  edits:
    roleRef/name: [view, view, edit]
    subjects: [null, [], [{kind: User, name: a}], [{kind: ServiceAccount, name: web}, {kind: User, name: a}]]
- object:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {selector: {matchLabels: {app: web}}}
  edits:
    spec/minAvailable: [null, 1, 50%]
    spec/maxUnavailable: [null, null, 1]
    spec/selector/matchLabels/tier: [null, front]
- object: {apiVersion: random.test/v1, kind: Widget, metadata: {name: one}, spec: {zone: a}}
  edits:
    spec/size: [null, 1, 2, 3, 11]
    spec/zone: [null, a, b]
    spec/tags: [null, [a], [a, b]]
    spec/limits: [null, {a: "1"}, {a: "2", b: "1"}]
    spec/parts: [null, [{name: a}], [{name: a, grade: fine}, {name: b}], [{name: c}]]
    spec/colour: [null, null, red]
- object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: first, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
  edits:
    data/a: [null, one, two]
    metadata/labels/step: [null, one, not valid]
- object:
    apiVersion: v1
    kind: Secret
    metadata: {name: last, annotations: {helm.sh/hook: "post-install,post-upgrade"}}
  edits:
    stringData/a: [null, fifth-token]
    type: [null, example.test/token]
    metadata/annotations: [{helm.sh/hook: post-upgrade}, {helm.sh/hook: post-upgrade, helm.sh/hook-delete-policy: hook-failed}]

# For every object.
edits:
  metadata/labels/team: [null, red, blue]
