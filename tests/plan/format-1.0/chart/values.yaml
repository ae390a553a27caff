level: info
token: ""
size: 3
