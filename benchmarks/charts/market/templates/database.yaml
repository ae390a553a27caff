{{- $it := dict "root" . "part" "database" "service" .Values.defaults -}}
{{- $stored := lookup "v1" "Secret" .Release.Namespace (include "market.name" $it) | dig "data" "password" "" | b64dec -}}
apiVersion: v1
kind: Secret
{{ include "market.metadata" $it }}
data:
  password: {{ coalesce .Values.database.password $stored (randAlphaNum 24) | b64enc | quote }}
---
apiVersion: apps/v1
kind: StatefulSet
{{ include "market.metadata" $it }}
spec:
  serviceName: {{ include "market.name" $it }}
  selector:
    matchLabels: {{- include "market.selector" $it | nindent 6 }}
  template:
    metadata:
      labels: {{- include "market.labels" $it | nindent 8 }}
    spec: {{- include "market.pod" $it | indent 6 }}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: {{ required "database.storage is needed" .Values.database.storage }}
