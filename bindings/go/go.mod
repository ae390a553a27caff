module chartplan

go 1.24
