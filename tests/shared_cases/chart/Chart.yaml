apiVersion: v2
name: mixed
version: 1.2.0
appVersion: "3.4"
