module example

go 1.24

require chartplan v0.0.0

replace chartplan => ../../bindings/go
