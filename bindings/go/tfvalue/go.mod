module chartplan/tfvalue

go 1.24.0

require chartplan v0.0.0

require (
	github.com/hashicorp/terraform-plugin-go v0.29.0
	github.com/vmihailenco/msgpack/v5 v5.4.1 // indirect
	github.com/vmihailenco/tagparser/v2 v2.0.0 // indirect
)

replace chartplan => ../
