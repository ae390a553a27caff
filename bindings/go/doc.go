// Package chartplan tells what a Helm release will change, and then holds the apply to that.
//
// A [Planner] loads a [Chart] and opens a [Cluster]. With those in a [Release], [Planner.Plan] gives a [Plan], even if
// some values are [Unknown]. Once all are known, [Planner.Resolve] gives the chart for Helm to install, or refuses if
// that is no longer what the plan showed.
//
// Planners, charts and clusters may be used from many goroutines at once. Close may be called at any time and more
// than once: running calls finish, and later ones fail with [ErrClosed]. Results are ordinary Go values.
//
// A call that takes a [context.Context] ends when that is done. Every error of a call is an [*Error].
//
// Plans, reports and errors hold no secrets. A [Rendering] and a [Resolution] do.
//
// The package calls the C library, which pkg-config finds. The build tag chartplan_static links it into the program.
// The fields of requests are those of docs/request.schema.json, and a field's zero value means its default.
package chartplan
