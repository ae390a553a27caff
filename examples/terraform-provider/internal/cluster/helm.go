package cluster

import (
	"bytes"
	"context"
	"errors"
	"strconv"
	"time"

	"helm.sh/helm/v4/pkg/action"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/kube"

	"chartplan"
)

// HelmVersion is that of the SDK in go.mod, which does all the writing.
const HelmVersion = "4.2.0"

// Options are Helm's flags of the same names. How objects are written is for a resolution's instructions to say.
type Options struct {
	Wait, WaitForJobs, Atomic, CleanupOnFail bool
	CreateNamespace, TakeOwnership           bool
	NoHooks, SkipCRDs, NoOpenAPIValidation   bool
	WaitsAsHelm3                             bool
	Timeout                                  time.Duration
	MaxHistory                               int
	Description                              string
}

func (o Options) waitStrategy() kube.WaitStrategy {
	if o.WaitsAsHelm3 && (o.Wait || o.Atomic) {
		return kube.LegacyStrategy
	}
	if o.Wait {
		return kube.StatusWatcherStrategy
	}
	return kube.HookOnlyStrategy
}

// Apply installs a frozen chart, or upgrades the release to it. The resolution's secrets are masked in its error.
func (c *Cluster) Apply(ctx context.Context, resolution *chartplan.Resolution, options Options) error {
	return c.masked(c.apply(ctx, resolution, options), resolution)
}

// Helm quotes objects that the server rejects.
func (c *Cluster) masked(err error, resolution *chartplan.Resolution) error {
	if err == nil {
		return nil
	}
	text, err := c.planner.Mask(err.Error(), resolution.Secrets)
	if err != nil {
		return err
	}
	return errors.New(text)
}

func (c *Cluster) apply(ctx context.Context, resolution *chartplan.Resolution, options Options) error {
	planned := resolution.Plan.Release
	chart, err := loader.LoadArchive(bytes.NewReader(resolution.Archive))
	if err != nil {
		return err
	}
	values, err := loader.LoadValues(bytes.NewReader(resolution.Values))
	if err != nil {
		return err
	}
	configuration, err := c.helmConfiguration(planned.Namespace)
	if err != nil {
		return err
	}
	if resolution.Instructions.Command == chartplan.CommandInstall {
		if len(chart.CRDObjects()) > 0 {
			waitForDefinitions(ctx, configuration)
		}
		_, err = newInstall(configuration, resolution, options).RunWithContext(ctx, chart, values)
	} else {
		_, err = newUpgrade(configuration, resolution, options).RunWithContext(ctx, planned.Name, chart, values)
	}
	return err
}

func newInstall(configuration *action.Configuration, resolution *chartplan.Resolution, options Options) *action.Install {
	plan, instructions := resolution.Plan, resolution.Instructions
	install := action.NewInstall(configuration)
	install.ReleaseName = plan.Release.Name
	install.Namespace = plan.Release.Namespace
	install.Replace = true // an uninstall may have kept its history
	install.CreateNamespace = options.CreateNamespace
	install.SkipCRDs = options.SkipCRDs
	install.ServerSideApply = instructions.ServerSide
	install.ForceConflicts = instructions.ForceConflicts
	install.ForceReplace = instructions.ForceReplace
	install.TakeOwnership = options.TakeOwnership
	install.DisableHooks = options.NoHooks
	install.DisableOpenAPIValidation = options.NoOpenAPIValidation
	install.WaitStrategy = options.waitStrategy()
	install.WaitForJobs = options.WaitForJobs
	install.Timeout = options.Timeout
	install.RollbackOnFailure = options.Atomic
	install.Description = options.Description
	return install
}

func newUpgrade(configuration *action.Configuration, resolution *chartplan.Resolution, options Options) *action.Upgrade {
	plan, instructions := resolution.Plan, resolution.Instructions
	upgrade := action.NewUpgrade(configuration)
	upgrade.Namespace = plan.Release.Namespace
	upgrade.ResetValues = true // the resolved values are complete
	upgrade.ServerSideApply = strconv.FormatBool(instructions.ServerSide)
	upgrade.ForceConflicts = instructions.ForceConflicts
	upgrade.ForceReplace = instructions.ForceReplace
	upgrade.TakeOwnership = options.TakeOwnership
	upgrade.DisableHooks = options.NoHooks
	upgrade.DisableOpenAPIValidation = options.NoOpenAPIValidation
	upgrade.WaitStrategy = options.waitStrategy()
	upgrade.WaitForJobs = options.WaitForJobs
	upgrade.Timeout = options.Timeout
	upgrade.RollbackOnFailure = options.Atomic
	upgrade.CleanupOnFail = options.CleanupOnFail
	upgrade.MaxHistory = options.MaxHistory
	upgrade.Description = options.Description
	return upgrade
}

// Uninstall removes a release, if it is there. It leaves the objects that now belong to `heirs`, each a NAMESPACE/NAME.
func (c *Cluster) Uninstall(ctx context.Context, resolution *chartplan.Resolution, options Options, heirs []string) error {
	if resolution.Instructions.Command != chartplan.CommandUninstall {
		return nil
	}
	planned := resolution.Plan.Release
	configuration, err := c.helmConfiguration(planned.Namespace)
	if err != nil {
		return err
	}
	if heirs != nil {
		configuration.KubeClient = sparingClient{configuration.KubeClient, heirs}
	}
	uninstall := action.NewUninstall(configuration)
	uninstall.DisableHooks = options.NoHooks
	uninstall.WaitStrategy = options.waitStrategy()
	uninstall.Timeout = options.Timeout
	if deadline, ok := ctx.Deadline(); ok { // an uninstall takes no context
		uninstall.Timeout = min(options.Timeout, time.Until(deadline))
	}
	uninstall.DeletionPropagation = "background"
	_, err = uninstall.Run(planned.Name)
	return c.masked(err, resolution)
}
