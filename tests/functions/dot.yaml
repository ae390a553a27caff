# The dot of every case. As in a values file, each number is a float64.
text: hello world
blank: ""
whole: 3
zero: 0
half: 2.5
million: 1000000
"true": true
"false": false
"null": null
letters: [a, b, c]
mixed: [1, two, null, [3], {four: 4}]
none: []
map: {a: 1, b: two, inner: {x: true, "y": null}}
bare: {}
