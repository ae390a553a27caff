variable "colour" { default = "blue" }

resource "chartplan_release" "demo" {
  name        = "demo"
  namespace   = "released"
  chart       = "./demo"
  description = "by the first release"
  wait        = false

  values            = ["size: 3"]
  structured_values = { owner = { name = "ops" } }
  set               = [{ name = "colour", value = var.colour }]
  set_list          = [{ name = "zones", value = ["a", "b"] }]
  set_sensitive     = [{ name = "token", value = "hunter2", type = "string" }]
  set_wo            = [{ name = "key", value = "correct-horse" }]
  set_wo_revision   = 1
  sensitive_paths   = ["owner.email"]

  rotate   = { "Secret/db" = "first" }
  ignore   = [{ kind = "ConfigMap", path = "/metadata/annotations/note" }]
  timeouts = { update = "5m" }
}
