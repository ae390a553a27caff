package cluster

import (
	"bytes"
	"context"
	"slices"
	"time"

	"helm.sh/helm/v4/pkg/action"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/kube"

	"chartplan"
)

// Options are Helm's flags of the same names.
type Options struct {
	Wait, WaitForJobs, Atomic, CleanupOnFail bool
	CreateNamespace, TakeOwnership           bool
	NoHooks, SkipCRDs, NoOpenAPIValidation   bool
	ForceReplace, ClientSide                 bool
	Timeout                                  time.Duration
	MaxHistory                               int
	Description                              string
}

func (o Options) waitStrategy() kube.WaitStrategy {
	if o.Wait {
		return kube.StatusWatcherStrategy
	}
	return kube.HookOnlyStrategy
}

// Apply installs a frozen chart, or upgrades the release to it. The resolution's secrets are masked in its error.
func (c *Cluster) Apply(ctx context.Context, resolution *chartplan.Resolution, options Options) error {
	return masked(c.apply(ctx, resolution, options), resolution.Secrets)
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
	if planned.Operation == chartplan.OperationInstall {
		_, err = newInstall(configuration, resolution.Plan, options).RunWithContext(ctx, chart, values)
	} else {
		_, err = newUpgrade(configuration, resolution.Plan, options).RunWithContext(ctx, planned.Name, chart, values)
	}
	return err
}

// The plan showed the conflicts, and promised the repair.
func hasConflicts(plan *chartplan.Plan) bool {
	return slices.ContainsFunc(plan.Changes, func(change chartplan.Change) bool { return len(change.Conflicts) > 0 }) ||
		slices.ContainsFunc(plan.CRDs, func(crd chartplan.CRD) bool { return len(crd.Conflicts) > 0 })
}

func newInstall(configuration *action.Configuration, plan *chartplan.Plan, options Options) *action.Install {
	install := action.NewInstall(configuration)
	install.ReleaseName = plan.Release.Name
	install.Namespace = plan.Release.Namespace
	install.Replace = true // an uninstall may have kept its history
	install.CreateNamespace = options.CreateNamespace
	install.SkipCRDs = options.SkipCRDs
	install.ServerSideApply = !options.ClientSide
	install.ForceConflicts = hasConflicts(plan)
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

func newUpgrade(configuration *action.Configuration, plan *chartplan.Plan, options Options) *action.Upgrade {
	upgrade := action.NewUpgrade(configuration)
	upgrade.Namespace = plan.Release.Namespace
	upgrade.ResetValues = true // the resolved values are complete
	if options.ClientSide {
		upgrade.ServerSideApply = "false"
	}
	upgrade.ForceConflicts = hasConflicts(plan)
	upgrade.ForceReplace = options.ForceReplace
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

// Uninstall removes a release, if it is there.
func (c *Cluster) Uninstall(ctx context.Context, namespace, name string, options Options) error {
	// Helm's own IgnoreNotFound would also take records that cannot be read for missing ones.
	if newest, err := c.Newest(ctx, namespace, name); newest == nil {
		return err
	}
	configuration, err := c.helmConfiguration(namespace)
	if err != nil {
		return err
	}
	uninstall := action.NewUninstall(configuration)
	uninstall.DisableHooks = options.NoHooks
	uninstall.WaitStrategy = options.waitStrategy()
	uninstall.Timeout = options.Timeout
	if deadline, ok := ctx.Deadline(); ok { // an uninstall takes no context
		uninstall.Timeout = min(options.Timeout, time.Until(deadline))
	}
	uninstall.DeletionPropagation = "background"
	_, err = uninstall.Run(name)
	return err
}
