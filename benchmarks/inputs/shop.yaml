database:
  host: db.apps.svc
  password: correct-horse
