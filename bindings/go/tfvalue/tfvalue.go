// Package tfvalue turns Terraform's values, unknowns included, into values for a [chartplan.Document] or a
// [chartplan.Setting]. It is a module of its own, so that only providers depend on terraform-plugin-go.
//
// Terraform does not tell a provider which values are sensitive. Wrap a result in [chartplan.Sensitive], or use the
// release's SensitivePaths, SensitiveKeys and GuessSecrets.
package tfvalue

import (
	"errors"
	"math"
	"math/big"

	"chartplan"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Convert gives nil for a null, map[string]any for a map or an object, []any for a list, a set or a tuple, and a
// [chartplan.Unknown] for each part that is not known. An unknown string is taken not to be empty.
// An error is a [tftypes.AttributePathError].
func Convert(value tftypes.Value) (any, error) { return Converter{}.Convert(value) }

// A Converter is [Convert] with options.
type Converter struct {
	// StringsMayBeEmpty drops the assumption that an unknown string is not empty. The plan then holds for an empty one
	// too, and less of it is known.
	StringsMayBeEmpty bool
}

// Convert is as the function [Convert].
func (c Converter) Convert(value tftypes.Value) (any, error) {
	return c.convert(value, tftypes.NewAttributePath())
}

func (c Converter) convert(value tftypes.Value, path *tftypes.AttributePath) (any, error) {
	if value.Type() == nil {
		return nil, path.NewErrorf("the value has no type")
	}
	if !value.IsKnown() {
		return chartplan.Unknown{Type: c.unknownType(value.Type())}, nil
	}
	if value.IsNull() {
		return nil, nil
	}
	switch c.unknownType(value.Type()) {
	case chartplan.UnknownMap:
		return c.convertMap(value, path)
	case chartplan.UnknownList:
		return c.convertList(value, path)
	}
	scalar, err := convertScalar(value)
	if err != nil {
		return nil, path.NewError(err)
	}
	return scalar, nil
}

func (c Converter) unknownType(t tftypes.Type) chartplan.UnknownType {
	switch t.(type) {
	case tftypes.Map, tftypes.Object:
		return chartplan.UnknownMap
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		return chartplan.UnknownList
	}
	switch {
	case t.Is(tftypes.String) && c.StringsMayBeEmpty:
		return chartplan.UnknownStringOrEmpty
	case t.Is(tftypes.String):
		return chartplan.UnknownString
	case t.Is(tftypes.Bool):
		return chartplan.UnknownBool
	case t.Is(tftypes.Number):
		return chartplan.UnknownNumber
	}
	return chartplan.UnknownAny
}

func (c Converter) convertMap(value tftypes.Value, path *tftypes.AttributePath) (any, error) {
	var members map[string]tftypes.Value
	if err := value.As(&members); err != nil {
		return nil, path.NewError(err)
	}
	below := path.WithElementKeyString
	if _, isObject := value.Type().(tftypes.Object); isObject {
		below = path.WithAttributeName
	}
	converted := make(map[string]any, len(members))
	for key, member := range members {
		var err error
		if converted[key], err = c.convert(member, below(key)); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func (c Converter) convertList(value tftypes.Value, path *tftypes.AttributePath) (any, error) {
	// Unknown items of a set may turn out equal or sort elsewhere, so neither its length nor its order is known.
	_, isSet := value.Type().(tftypes.Set)
	if isSet && !value.IsFullyKnown() {
		return chartplan.Unknown{Type: chartplan.UnknownList}, nil
	}
	var items []tftypes.Value
	if err := value.As(&items); err != nil {
		return nil, path.NewError(err)
	}
	converted := make([]any, len(items))
	for i, item := range items {
		below := path.WithElementKeyInt(i)
		if isSet {
			below = path.WithElementKeyValue(item)
		}
		var err error
		if converted[i], err = c.convert(item, below); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

// convertScalar goes by what the value holds, since a known value may have the dynamic type.
func convertScalar(value tftypes.Value) (any, error) {
	var (
		text   string
		truth  bool
		number big.Float
	)
	switch {
	case value.As(&text) == nil:
		return text, nil
	case value.As(&truth) == nil:
		return truth, nil
	case value.As(&number) != nil:
		return nil, errors.New("a collection needs a type that is not dynamic")
	}
	// Helm reads every number of a values file as a float64.
	nearest, _ := number.Float64()
	if math.IsInf(nearest, 0) {
		return nil, errors.New("the number is too large for Helm's values")
	}
	return nearest, nil
}
