{{- $_ := set .Values.labels "zone" .Values.global.zone }}
apiVersion: v1
kind: ConfigMap
metadata: {name: part}
data: {{ toJson .Values.labels }}
