---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: promotions.market.example
spec:
  group: market.example
  names: {kind: Promotion, plural: promotions}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: A promotion lowers the price of some products for a time, and
          ends by itself.
        properties:
          spec:
            properties:
              percent:
                description: |-
                  How much is taken off.

                  It applies before tax.
                maximum: 90
                type: integer
              products:
                description: 'Their codes, such as: "A-100". With none, it is for
                  all.'
                items:
                  type: string
                type: array
                x-kubernetes-list-type: set
            required:
            - percent
            type: object
        type: object
