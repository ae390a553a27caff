apiVersion: v2
name: shop
description: A web shop that keeps its orders in a database elsewhere
version: 1.0.0
appVersion: "2.4.1"
