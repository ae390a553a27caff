package provider

import (
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// An object is a configuration, a plan or a state, or a map inside one, by attribute.
// Its readers give the zero value for what is null or unknown, so ask unknownAmong first.
type object map[string]tftypes.Value

// as relies on the schema, which Terraform has checked the value's type against.
func as[T any](value tftypes.Value) (result T) {
	if isSet(value) {
		if err := value.As(&result); err != nil {
			panic(err)
		}
	}
	return result
}

func isSet(value tftypes.Value) bool { return value.IsKnown() && !value.IsNull() }

func objectOf(value tftypes.Value) object { return maps.Clone(as[map[string]tftypes.Value](value)) }

// filled has nil, or tftypes.UnknownValue, for every attribute of a type.
func filled(of tftypes.Type, with any) object {
	o := object{}
	for name, attribute := range of.(tftypes.Object).AttributeTypes {
		o[name] = tftypes.NewValue(attribute, with)
	}
	return o
}

func (o object) value(of tftypes.Type) tftypes.Value {
	return tftypes.NewValue(of, map[string]tftypes.Value(o))
}

func (o object) text(name string) string           { return as[string](o[name]) }
func (o object) flag(name string) bool             { return as[bool](o[name]) }
func (o object) child(name string) object          { return objectOf(o[name]) }
func (o object) items(name string) []tftypes.Value { return as[[]tftypes.Value](o[name]) }

func (o object) number(name string) float64 {
	exact := as[big.Float](o[name])
	nearest, _ := exact.Float64()
	return nearest
}

func (o object) texts(name string) (texts []string) {
	for _, item := range o.items(name) {
		if !item.IsNull() {
			texts = append(texts, as[string](item))
		}
	}
	return texts
}

func (o object) children(name string) (children []object) {
	for _, item := range o.items(name) {
		if isSet(item) {
			children = append(children, objectOf(item))
		}
	}
	return children
}

func (o object) sorted() iter.Seq2[string, tftypes.Value] {
	return func(yield func(string, tftypes.Value) bool) {
		for _, name := range slices.Sorted(maps.Keys(o)) {
			if !yield(name, o[name]) {
				return
			}
		}
	}
}

// set gives an attribute a new value of the type that it has.
func (o object) set(name string, value any) { o[name] = tftypes.NewValue(o[name].Type(), value) }

// setTexts gives a map of strings its content, or null if it has none.
func (o object) setTexts(name string, texts map[string]string) {
	if len(texts) > 0 {
		o.set(name, textValues(texts))
	}
}

func textValues(texts map[string]string) map[string]tftypes.Value {
	values := map[string]tftypes.Value{}
	for key, text := range texts {
		values[key] = tftypes.NewValue(tftypes.String, text)
	}
	return values
}

func (o object) isKnown() bool { return o.unknownAmong(slices.Collect(maps.Keys(o))...) == nil }

func (o object) unknownAmong(names ...string) (unknown []string) {
	for _, name := range names {
		if !o[name].IsFullyKnown() {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

// refusals gives the reason for each argument of hashicorp/helm that is accepted only as null or false.
type refusals map[string]string

func (r refusals) descriptions() descriptions {
	texts := descriptions{}
	for name, reason := range r {
		texts[name] = "Not supported, unless it is false. " + reason
	}
	return texts
}

func (r refusals) check(config tftypes.Value) (diagnostics diag.Diagnostics) {
	arguments := objectOf(config)
	for _, name := range slices.Sorted(maps.Keys(r)) {
		if value := arguments[name]; isSet(value) && !value.Equal(tftypes.NewValue(tftypes.Bool, false)) {
			diagnostics.AddAttributeError(path.Root(name), "chartplan does not support "+name, r[name]+" Remove the argument.")
		}
	}
	return diagnostics
}
