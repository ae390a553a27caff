{{- if .Values.metrics }}
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-metrics
spec:
  ports:
    - {name: metrics, port: 9090}
{{- end }}
