# What random objects are made of. Each kind starts from `base`. An edit sets one field under `choices` or `faults` to
# one of the values listed, or puts it back. A field that ends in /* is set to some of the items listed, in any order.
# A kind with a `pod` also gets the edits of the first document, under that field.
choices:
  /metadata/annotations: [{a: "1"}, {a: "2", b: ""}, {}, null]
  /metadata/labels/extra: [x, "y", null]
  /spec/serviceAccountName: [admin, viewer, "", null]
  /spec/serviceAccount: [legacy]
  /spec/hostNetwork: [false, null]
  /spec/automountServiceAccountToken: [false, true]
  /spec/terminationGracePeriodSeconds: [30, 0, 5]
  /spec/dnsPolicy: [ClusterFirst, Default, ""]
  /spec/nodeSelector: [{a: b}, {a: c, d: e}, {}, null]
  /spec/securityContext: [{}, {runAsUser: 0}, {fsGroup: 1, seccompProfile: {type: RuntimeDefault}}, null]
  /spec/affinity:
  - {}
  - {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}
  - {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: a, labelSelector: {}}}]}}
  /spec/tolerations/*: [{operator: Exists}, {key: a, value: b, effect: ""}, {key: c, effect: NoExecute, tolerationSeconds: 0}]
  /spec/imagePullSecrets/*: [{name: a}, {name: b}, {name: c}]
  /spec/hostAliases/*: [{ip: 127.0.0.2, hostnames: [a]}, {ip: 127.0.0.3, hostnames: [b, c]}]
  /spec/topologySpreadConstraints/*:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: b}}}
  - {maxSkew: 2, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}
  - {maxSkew: 1, topologyKey: host, whenUnsatisfiable: ScheduleAnyway}
  /spec/initContainers/*: [{name: i, image: i}, {name: j, image: "j:1", args: [a]}, {name: k, image: "k:1", restartPolicy: Always}]
  /spec/volumes/0: [{name: v, emptyDir: {}}, {name: v, emptyDir: {sizeLimit: 0.5Gi}}, {name: v, configMap: {name: c}}, {name: v, secret: {secretName: s, optional: false}}, {name: v, hostPath: {path: /a}}, {name: v, projected: {sources: [{serviceAccountToken: {path: t}}, {downwardAPI: {items: [{path: p, fieldRef: {fieldPath: metadata.name}}]}}]}}]
  /spec/containers/0/image: ["app:2", app, "app:latest", "example.com:5000/app"]
  /spec/containers/0/imagePullPolicy: [Always, IfNotPresent, "", null]
  /spec/containers/0/args: [[a], [a, b], [], null]
  /spec/containers/0/env/*:
  - {name: A, value: a}
  - {name: B, value: ""}
  - {name: C, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
  - {name: D, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
  - {name: E, value: null}
  /spec/containers/0/env: [[{name: A, valueFrom: {secretKeyRef: {name: s, key: k}}}], [{name: C, value: c}, {name: A, value: b}], [{name: F, value: f}], [], null]
  /spec/containers/0/envFrom/*: [{configMapRef: {name: c}}, {secretRef: {name: s}, prefix: P}]
  /spec/containers/0/ports/*: [{containerPort: 80, name: http}, {containerPort: 53, protocol: TCP}, {containerPort: 53, protocol: UDP, name: dns}, {containerPort: 90, hostPort: 0}]
  /spec/containers/0/resources: [{}, {limits: {cpu: 1}}, {limits: {cpu: "0.5", memory: 1024Mi}, requests: {cpu: 100m}}, {requests: {memory: 1e6}, limits: {}}, null]
  /spec/containers/0/volumeMounts/*: [{name: v, mountPath: /a}, {name: v, mountPath: /b, readOnly: false}, {name: v, mountPath: /c, readOnly: true}]
  /spec/containers/0/livenessProbe: [{httpGet: {port: 80}}, {httpGet: {port: http, path: /z}, periodSeconds: 0}, {tcpSocket: {port: 80}, timeoutSeconds: 5}, {exec: {command: [a]}}, {grpc: {port: 1}}]
  /spec/containers/0/lifecycle: [{}, {preStop: {exec: {command: [a]}}}, {preStop: {sleep: {seconds: 1}}}]
  /spec/containers/0/securityContext: [{}, {privileged: false}, {capabilities: {drop: [ALL], add: []}, runAsUser: 1}, null]
  /spec/containers/1: [{name: side, image: "side:1"}, {name: other, image: "other:1", tty: false}]
faults:
  /metadata/annotations: [{a: 1}, {"a b": c}]
  /metadata/labels/extra: [-x, true]
  /metadata/labels/app: [another]
  /spec/restartPolicy: [Always, Never]
  /spec/serviceAccountName: [Admin]
  /spec/tolerations: [{}]
  /spec/nodeSelector: [[], {a: 1}]
  /spec/imagePullSecrets: [[a], [{name: a}, {name: a}]]
  /spec/volumes/0: [{name: w, emptyDir: {}}, {name: v}, {name: v, emptyDir: {}, configMap: {name: c}}, {name: v, configMap: {}}]
  /spec/containers/0/image: [""]
  /spec/containers/0/imagePullPolicy: [always]
  /spec/containers/0/env: [[{name: A, value: a}, {name: A, value: b}], [{name: A, value: a}, {name: B}, {name: A, value: b}], [{name: A, value: 1}], [{value: a}], [{name: A, valueFrom: {}}]]
  /spec/containers/0/ports: [[{containerPort: 99999}], [{containerPort: "80"}], [{containerPort: 80, name: far-too-long-a-name}], [{containerPort: 80, protocol: null}]]
  /spec/containers/0/resources: [{limit: {cpu: 1}}, {limit: {cpu: 2}}, {limits: {cpu: lots}}, {limits: {cpu: 1}, requests: {cpu: 1100m}}, {limits: {cpu: null}}]
  /spec/containers/0/livenessProbe: [{}, {enabled: true, tcpSocket: {port: 1}}, {tcpSocket: {port: 1}, successThreshold: 2}]
  /spec/containers/0/securityContext: [{privileged: true, allowPrivilegeEscalation: false}]
  /spec/containers/1: [{name: app, image: a}]
---
path: /apis/apps/v1/deployments
pod: /spec/template
base:
  apiVersion: apps/v1
  kind: Deployment
  spec:
    selector: {matchLabels: {app: x}}
    template:
      metadata: {labels: {app: x, tier: t}}
      spec: {containers: [{name: app, image: "app:1"}], volumes: [{name: v, emptyDir: {}}]}
choices:
  /spec/replicas: [0, 1, 3, null]
  /spec/strategy: [{type: Recreate}, {type: Recreate, rollingUpdate: null}, {type: RollingUpdate}, {rollingUpdate: {maxSurge: 1}}, {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}, {}]
  /spec/paused: [false, true]
  /status: [{}]
faults:
  /spec/replicas: [-1, "2", 1.5]
  /spec/selector: [{matchLabels: {tier: t}}, {matchLabels: {app: x}, matchExpressions: []}, {}]
---
path: /apis/apps/v1/statefulsets
pod: /spec/template
base:
  apiVersion: apps/v1
  kind: StatefulSet
  spec:
    selector: {matchLabels: {app: x}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
    template:
      metadata: {labels: {app: x}}
      spec: {containers: [{name: app, image: "app:1"}], volumes: [{name: v, emptyDir: {}}]}
choices:
  /spec/updateStrategy: [{type: OnDelete}, {type: RollingUpdate}, {rollingUpdate: {partition: 1}}, {}]
  /spec/podManagementPolicy: [OrderedReady, ""]
  /spec/persistentVolumeClaimRetentionPolicy: [{whenDeleted: Delete}, {}]
  /spec/volumeClaimTemplates/0/kind: [PersistentVolumeClaim]
  /spec/volumeClaimTemplates/0/apiVersion: [v1]
  /spec/volumeClaimTemplates/0/status: [{}]
  /spec/volumeClaimTemplates/0/metadata/annotations: [{}, null]
  /spec/volumeClaimTemplates/0/spec/volumeMode: [Filesystem]
  /spec/volumeClaimTemplates/0/spec/resources/requests/storage: [1024Mi, 1073741824]
faults:
  /spec/serviceName: [a, ""]
  /spec/podManagementPolicy: [Parallel]
  /spec/volumeClaimTemplates/0/metadata/labels: [{a: b}]
  /spec/volumeClaimTemplates/0/spec/storageClassName: ["", null, fast]
  /spec/volumeClaimTemplates/0/spec/resources/requests/storage: [2Gi]
---
path: /apis/apps/v1/daemonsets
pod: /spec/template
base:
  apiVersion: apps/v1
  kind: DaemonSet
  spec:
    selector: {matchLabels: {app: x}}
    template:
      metadata: {labels: {app: x}}
      spec: {containers: [{name: app, image: "app:1"}], volumes: [{name: v, emptyDir: {}}]}
choices:
  /spec/updateStrategy: [{type: OnDelete}, {type: RollingUpdate}, {rollingUpdate: {maxUnavailable: 10%}}]
---
path: /apis/batch/v1/jobs
pod: /spec/template
base:
  apiVersion: batch/v1
  kind: Job
  spec:
    template:
      metadata: {labels: {app: x}}
      spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}], volumes: [{name: v, emptyDir: {}}]}
choices:
  /spec/backoffLimit: [0, 6]
  /spec/completions: [1, 2]
  /spec/parallelism: [1, 2]
  /spec/completionMode: [NonIndexed]
  /spec/ttlSecondsAfterFinished: [0, 60]
---
path: /apis/batch/v1/cronjobs
pod: /spec/jobTemplate/spec/template
base:
  apiVersion: batch/v1
  kind: CronJob
  spec:
    schedule: "@daily"
    jobTemplate:
      spec:
        template:
          spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}], volumes: [{name: v, emptyDir: {}}]}
choices:
  /spec/suspend: [true, false]
  /spec/concurrencyPolicy: [Forbid, ""]
  /spec/successfulJobsHistoryLimit: [0]
faults:
  /spec/schedule: [""]
---
path: /api/v1/services
base: {apiVersion: v1, kind: Service, spec: {selector: {app: x}, ports: [{name: http, port: 80}]}}
choices:
  /spec/type: [ClusterIP, NodePort, LoadBalancer]
  /spec/selector: [{app: z}, {app: x, tier: t}]
  /spec/ports/*: [{name: http, port: 80, targetPort: web}, {name: t, port: 53, protocol: TCP}, {name: u, port: 53, protocol: UDP}, {name: m, port: 90, targetPort: 91, nodePort: null}]
  /spec/ports: [[{port: 80}], [{name: http, port: 81}]]
  /spec/sessionAffinity: [None, ClientIP]
  /spec/publishNotReadyAddresses: [true, false]
  /spec/clusterIP: [""]
  /spec/externalTrafficPolicy: [Local]
faults:
  /spec/clusterIP: [None]
  /spec/type: [ExternalName, Headless]
  /spec/ports: [[{port: 99999}], [{port: 1}, {port: 2}], [{name: a, port: 1}, {name: b, port: 1}]]
---
path: /api/v1/configmaps
base: {apiVersion: v1, kind: ConfigMap, data: {a: one}}
choices:
  /data: [{a: two}, {a: one, b: ""}, {b: null}, {}, null]
  /data/c.d: [x, z]
  /binaryData: [{bin: YQ==}]
  /immutable: [false, true]
faults:
  /data/a: [1, {b: c}]
  /data/a b: [c]
  /binaryData: [{bin: "!"}]
  /spec: [{a: 1}, {a: 2}]
---
path: /api/v1/secrets
base: {apiVersion: v1, kind: Secret}
choices:
  /data: [{a: YQ==}, {a: Yg==, b: ""}, {c: Yw==}, {}]
  /stringData: [{a: one}, {a: one, b: two}, {d: null}, {}]
  /type: [Opaque, ""]
  /immutable: [false, true]
faults:
  /type: [other, kubernetes.io/tls]
  /data: [{a: not base64}]
  /stringData: [{a: 1}]
---
path: /api/v1/serviceaccounts
base: {apiVersion: v1, kind: ServiceAccount}
choices:
  /secrets/*: [{name: a}, {name: b}, {name: c}]
  /imagePullSecrets/*: [{name: a}, {name: b}]
  /automountServiceAccountToken: [false, true]
  /metadata/finalizers/*: [example.com/a, example.com/b, example.com/c]
---
path: /api/v1/persistentvolumeclaims
base: {apiVersion: v1, kind: PersistentVolumeClaim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
choices:
  /spec/storageClassName: [fast, "", null]
  /spec/volumeMode: [Filesystem]
  /spec/volumeName: [a, ""]
  /spec/resources/requests/storage: [1024Mi, 2Gi]
faults:
  /spec/accessModes: [[ReadWriteMany], []]
---
path: /apis/rbac.authorization.k8s.io/v1/roles
base: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role}
choices:
  /rules/*: [{apiGroups: [""], resources: [pods], verbs: [get]}, {apiGroups: [apps], resources: ["*"], verbs: [list], resourceNames: []}]
faults:
  /rules: [[{apiGroups: [""], resources: [pods]}]]
---
path: /apis/rbac.authorization.k8s.io/v1/rolebindings
base: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: a}}
choices:
  /subjects/*: [{kind: User, name: u}, {kind: ServiceAccount, name: s, apiGroup: ""}, {kind: Group, name: g, apiGroup: rbac.authorization.k8s.io}]
  /roleRef/apiGroup: [rbac.authorization.k8s.io, ""]
faults:
  /roleRef/name: [b]
---
path: /apis/networking.k8s.io/v1/ingresses
base: {apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {defaultBackend: {service: {name: a, port: {number: 80}}}}}
choices:
  /spec/defaultBackend/service/port: [{name: http}]
  /spec/tls/*: [{hosts: [a.example.com], secretName: a}, {secretName: b}]
  /spec/rules/*: [{host: a.example.com}, {http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {name: b}}}}]}}]
faults:
  /spec/rules: [[{http: {paths: [{path: /, backend: {service: {name: a, port: {name: b}}}}]}}]]
---
path: /apis/networking.k8s.io/v1/networkpolicies
base: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {}}}
choices:
  /spec/podSelector: [{matchLabels: {a: b}}, {matchLabels: {c: d}}]
  /spec/ingress/*: [{}, {ports: [{port: 80}], from: [{namespaceSelector: {}}]}]
  /spec/egress/*: [{}, {to: [{ipBlock: {cidr: 127.0.0.0/8}}]}]
  /spec/policyTypes: [[Egress]]
---
path: /apis/policy/v1/poddisruptionbudgets
base: {apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {selector: {matchLabels: {a: b}}}}
choices:
  /spec/selector: [{matchLabels: {c: d}}, {}]
  /spec/minAvailable: [0, 50%]
  /spec/maxUnavailable: [1, null]
---
# With no rules, these are never called.
path: /apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations
cluster_wide: true
base:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  webhooks: [{name: a.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://127.0.0.1:1"}}]
choices:
  /webhooks/0/clientConfig/caBundle: ["", YWJj, ZGVm, null]
  /webhooks/0/failurePolicy: [Ignore]
  /webhooks/0/namespaceSelector: [{}, {matchLabels: {a: b}}]
  /webhooks/1: [{name: b.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://127.0.0.1:1"}}]
---
path: /apis/outcome.example.com/v1/widgets
base: {apiVersion: outcome.example.com/v1, kind: Widget, spec: {size: 1}}
choices:
  /spec/size: [2, 3]
  /spec/tags/*: [a, b, c]
  /spec/ports/*: [{port: 80}, {port: 81, scheme: https}, {port: 82, note: a}]
  /spec/settings: [{a: {b: 1}}, {a: {c: 2}, d: x}, {d: z}]
