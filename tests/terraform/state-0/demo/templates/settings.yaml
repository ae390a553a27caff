apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  colour: {{ .Values.colour }}
  size: {{ .Values.size | quote }}
  zones: {{ join "," .Values.zones }}
  owner: {{ .Values.owner.name }}
