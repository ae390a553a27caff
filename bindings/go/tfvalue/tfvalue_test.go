package tfvalue_test

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"testing"

	"chartplan"
	"chartplan/tfvalue"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

var (
	text          = tftypes.NewValue(tftypes.String, "a")
	unknownString = unknown(tftypes.String)
	list          = tftypes.List{ElementType: tftypes.String}
	set           = tftypes.Set{ElementType: tftypes.String}
)

func unknown(t tftypes.Type) tftypes.Value { return tftypes.NewValue(t, tftypes.UnknownValue) }

func object(key string, value tftypes.Value) tftypes.Value {
	t := tftypes.Object{AttributeTypes: map[string]tftypes.Type{key: value.Type()}}
	return tftypes.NewValue(t, map[string]tftypes.Value{key: value})
}

func TestValuesKeepTheirShapeAndUnknownsTheirType(t *testing.T) {
	of := func(t chartplan.UnknownType) any { return chartplan.Unknown{Type: t} }
	tuple := tftypes.Tuple{ElementTypes: []tftypes.Type{tftypes.Bool, tftypes.Number}}
	for _, test := range []struct {
		value tftypes.Value
		want  any
	}{
		{tftypes.NewValue(list, nil), nil},
		{tftypes.NewValue(list, []tftypes.Value{}), []any{}},
		{tftypes.NewValue(tftypes.DynamicPseudoType, "a"), "a"},
		{tftypes.NewValue(tuple, []tftypes.Value{tftypes.NewValue(tftypes.Bool, true), tftypes.NewValue(tftypes.Number, 0.1)}), []any{true, 0.1}},
		{tftypes.NewValue(tftypes.Map{ElementType: tftypes.String}, map[string]tftypes.Value{"k": text}), map[string]any{"k": "a"}},
		{tftypes.NewValue(set, []tftypes.Value{text}), []any{"a"}},
		{tftypes.NewValue(list, []tftypes.Value{text, unknownString}), []any{"a", of(chartplan.UnknownString)}},
		{tftypes.NewValue(set, []tftypes.Value{text, unknownString}), of(chartplan.UnknownList)},
		{object("k", unknown(tftypes.Bool)), map[string]any{"k": of(chartplan.UnknownBool)}},
		{unknown(tftypes.Number), of(chartplan.UnknownNumber)},
		{unknown(tuple), of(chartplan.UnknownList)},
		{unknown(tftypes.Object{}), of(chartplan.UnknownMap)},
		{unknown(tftypes.DynamicPseudoType), of(chartplan.UnknownAny)},
	} {
		if got, err := tfvalue.Convert(test.value); err != nil || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%v gave %#v and %v, want %#v", test.value, got, err, test.want)
		}
	}
}

func TestErrorsHaveTheAttributePath(t *testing.T) {
	huge := tftypes.NewValue(tftypes.Number, new(big.Float).SetMantExp(big.NewFloat(1), 5000))
	root := tftypes.NewAttributePath()
	for want, value := range map[*tftypes.AttributePath]tftypes.Value{
		root.WithAttributeName("a").WithAttributeName("b"): object("a", object("b", huge)),
		root: {},
	} {
		var located tftypes.AttributePathError
		if _, err := tfvalue.Convert(value); !errors.As(err, &located) || !located.Path.Equal(want) {
			t.Errorf("got %v, want an error at %v", err, want)
		}
	}
}

func ExampleConverter() {
	values, err := tfvalue.Converter{StringsMayBeEmpty: true}.Convert(object("database", object("host", unknownString)))
	fmt.Printf("%+v %v\n", values, err)
	// Output: map[database:map[host:{Type:string-or-empty}]] <nil>
}
