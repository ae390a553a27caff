package chartplan_test

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"chartplan"
)

// addNames collects the names that a tag gives to the fields of a type, at any depth.
func addNames(names map[string]bool, tag string, of reflect.Type) {
	switch of.Kind() {
	case reflect.Slice, reflect.Map, reflect.Pointer:
		addNames(names, tag, of.Elem())
	case reflect.Struct:
		for i := range of.NumField() {
			if field := of.Field(i); field.IsExported() {
				name, _, _ := strings.Cut(field.Tag.Get(tag), ",")
				names[name] = true
				addNames(names, tag, field.Type)
			}
		}
	}
}

func TestPlanHasEveryMemberOfTheSchema(t *testing.T) {
	inGo, inSchema := map[string]bool{}, map[string]bool{"": true, "-": true}
	addNames(inGo, "json", reflect.TypeFor[chartplan.Plan]())
	var walk func(any)
	walk = func(schema any) {
		switch typed := schema.(type) {
		case []any:
			for _, item := range typed {
				walk(item)
			}
		case values:
			properties, _ := typed["properties"].(values)
			for name := range properties {
				inSchema[name] = true
			}
			walk(slices.Collect(maps.Values(typed)))
		}
	}
	var schema any
	equal(t, json.Unmarshal(must(os.ReadFile("../../docs/plan.schema.json")), &schema), nil)
	walk(schema)
	equal(t, slices.Sorted(maps.Keys(inGo)), slices.Sorted(maps.Keys(inSchema)))
}

func TestParsePlanNeedsEveryMemberThatTheSchemaRequires(t *testing.T) {
	var schema struct{ Required []string }
	equal(t, json.Unmarshal(must(os.ReadFile("../../docs/plan.schema.json")), &schema), nil)
	equal(t, slices.Contains(schema.Required, "has_changes"), true)
	var whole values
	equal(t, json.Unmarshal(must(planner.Plan(t.Context(), configMapRelease(t, "x"))).JSON(), &whole), nil)
	equal(t, errorOf(chartplan.ParsePlan(must(json.Marshal(whole)))), nil)
	for _, name := range schema.Required {
		without, withNull := maps.Clone(whole), maps.Clone(whole)
		delete(without, name)
		withNull[name] = nil
		for _, members := range []values{without, withNull} {
			err := failure(t, errorOf(chartplan.ParsePlan(must(json.Marshal(members)))), chartplan.ErrInvalidRequest)
			contains(t, err.Message, "not a plan")
		}
	}
}

// A literal with no keys relies on this order, which a change to the schema or the generator could upset.
func TestGeneratedStructsKeepTheOrderOfTheirReleasedFields(t *testing.T) {
	for _, test := range []struct {
		value    any
		released string
	}{
		{chartplan.Options{}, "Threads Limits"},
		{chartplan.Limits{}, "Nesting Steps StringBytes CollectionItems OutputBytes MemoryBytes AliasBytes " +
			"ArchiveBytes ReplyBytes BranchRuns"},
		{chartplan.TLS{}, "CertificateAuthority CertificateAuthorityFile ClientCertificate ClientCertificateFile " +
			"ClientKey ClientKeyFile InsecureSkipVerify"},
		{chartplan.ChartSource{}, "Path Files Reference Links Repository Version Devel Digest Plan FetchDependencies " +
			"Username Password PassCredentials TLS PlainHTTP RepositoryConfig RegistryConfig " +
			"DefaultConfig Cache Refresh CacheOnly Timeout"},
		{chartplan.ClusterSettings{}, "Unknown KubeconfigPaths KubeconfigContent DefaultKubeconfig Context InCluster Storage " +
			"Namespace Timeout Server TLSServerName TLS ProxyURL Token TokenFile Username Password " +
			"Exec AsUser AsUID AsGroups"},
		{chartplan.ExecPlugin{}, "Command APIVersion Args Env InteractiveMode ProvideClusterInfo"},
		{chartplan.TransportSettings{}, "Server Transport Timeout Storage Namespace"},
		{chartplan.RenderOptions{}, "IncludeCRDs SkipTests ShowOnly ListDocuments ListFiles"},
		{chartplan.FormatOptions{}, "Format Color"},
		{chartplan.CanonicalizeRequest{}, "Manifests Namespace RevealSecrets"},
		{chartplan.DiffRequest{}, "Before After Namespace Ignore"},
	} {
		kind, released := reflect.TypeOf(test.value), strings.Fields(test.released)
		for i, name := range released {
			equal(t, kind.Name()+"."+kind.Field(i).Name, kind.Name()+"."+name)
		}
	}
}
