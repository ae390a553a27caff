apiVersion: v1
kind: ConfigMap
{{ include "market.metadata" (dict "root" . "part" "settings") }}
data:
  database.conf: |-
    {{- .Values.database.settings | trim | nindent 4 }}
  orders.json: {{ .Files.Get "files/orders.json" | quote }}
