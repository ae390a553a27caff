package main

import (
	"bytes"
	"context"
	"strings"

	"chartplan"
	"helm.sh/helm/v4/pkg/action"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	release "helm.sh/helm/v4/pkg/release/v1"
)

// A renderer does the work of `helm template`, and gives the number of documents that it would print.
type renderer func() (documents int, err error)

func countDocuments(listing string) int { return strings.Count(listing, "---\n# Source: ") }

func loadWithHelm(s subject) (renderer, error) {
	chart, err := loader.Load(s.path)
	if err != nil {
		return nil, err
	}
	return func() (_ int, err error) {
		install := action.NewInstall(action.NewConfiguration())
		install.DryRunStrategy = action.DryRunClient
		install.ReleaseName, install.Namespace, install.Replace = releaseName, namespace, true
		if install.KubeVersion, err = common.ParseKubeVersion(kubeVersion); err != nil {
			return 0, err
		}
		values, err := loader.LoadValues(bytes.NewReader(s.values))
		if err != nil {
			return 0, err
		}
		result, err := install.Run(chart, values)
		if err != nil {
			return 0, err
		}
		rendered := result.(*release.Release)
		return countDocuments(rendered.Manifest) + len(rendered.Hooks), nil
	}, nil
}

func loadRelease(planner *chartplan.Planner, s subject) (chartplan.Release, error) {
	chart, err := planner.LoadChart(context.Background(), chartplan.ChartSource{Path: s.path})
	return chartplan.Release{
		Name:        releaseName,
		Namespace:   namespace,
		KubeVersion: kubeVersion,
		Chart:       chart,
		Values:      []chartplan.Document{{Value: chartplan.Bytes(s.values)}},
	}, err
}

func chartplanRenderer(planner *chartplan.Planner, loaded chartplan.Release) renderer {
	return func() (int, error) {
		rendering, err := planner.Render(context.Background(), loaded, chartplan.RenderOptions{})
		if err != nil {
			return 0, err
		}
		return countDocuments(rendering.Output), nil
	}
}
