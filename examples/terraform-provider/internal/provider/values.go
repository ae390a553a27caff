package provider

import (
	"errors"
	"fmt"
	"strings"

	"chartplan"
	"chartplan/tfvalue"
)

// addValues keeps each unknown as small as Terraform reports it.
func addValues(request *chartplan.Release, arguments object) error {
	maskAll := arguments.flag("mask_all_inputs")
	// Terraform does not tell a provider which values are sensitive.
	request.GuessSecrets = arguments["guess_secrets"].IsNull() || arguments.flag("guess_secrets")
	request.SensitivePaths = arguments.texts("sensitive_paths")
	add := func(name string, value any) {
		if maskAll || strings.HasPrefix(name, "sensitive_values") {
			value = chartplan.Sensitive(value)
		}
		request.Values = append(request.Values, chartplan.Document{Name: name, Value: value})
	}

	unknown := chartplan.Unknown{Type: chartplan.UnknownMap}
	addDocuments := func(argument string) {
		if !arguments[argument].IsKnown() {
			add(argument, unknown)
		}
		for i, text := range arguments.items(argument) {
			if name := fmt.Sprintf("%s[%d]", argument, i); !text.IsKnown() {
				add(name, unknown)
			} else if !text.IsNull() {
				add(name, chartplan.Text(as[string](text)))
			}
		}
	}
	addDocuments("values")

	structured, err := tfvalue.Convert(arguments["structured_values"])
	if err != nil {
		return fmt.Errorf("structured_values: %w", err)
	}
	switch structured.(type) {
	case nil:
	case chartplan.Unknown:
		add("structured_values", unknown)
	case map[string]any:
		add("structured_values", structured)
	default:
		return errors.New("structured_values must be an object or a map")
	}

	addDocuments("sensitive_values")

	for _, entry := range entriesOf(arguments) {
		if err := entry.addTo(request, maskAll); err != nil {
			return err
		}
	}
	return nil
}
