apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      app: {{ .Release.Name }}
  template:
    metadata:
      labels:
        app: {{ .Release.Name }}
      annotations:
        checksum/password: {{ sha256sum .Values.database.password | quote }}
    spec:
      containers:
        - name: shop
          image: {{ .Values.image }}:{{ .Chart.AppVersion }}
          env:
            - name: DATABASE_URL
              value: "postgres://{{ required "database.host is required" .Values.database.host }}:5432/shop"
          envFrom:
            - secretRef:
                name: {{ .Release.Name }}
