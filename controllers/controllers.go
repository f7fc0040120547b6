// Package controllers assembles the operator. It hides which caches, clients and metrics the
// reconcilers of packages miningjob and miningschedule need.
package controllers

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers/miningjob"
	"paydirt.dev/paydirt/controllers/miningschedule"
)

// Options configure the operator.
type Options struct {
	// Manager has the settings that any operator has, such as probes. Its scheme and cache are set here.
	Manager manager.Options
	// Namespaces lists the namespaces to watch. Empty, it means all.
	Namespaces []string
	Miner      miningjob.Miner
	Clock      clock.PassiveClock
	Metrics    prometheus.Registerer
}

// NewManager returns a manager that runs Paydirt's controllers once it is started.
func NewManager(ctx context.Context, config *rest.Config, options Options) (manager.Manager, error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	options.Manager.Scheme = scheme
	options.Manager.Cache = cache.Options{
		ByObject:         miningjob.CacheRules(),
		NewInformer:      miningjob.Informers{PerNamespace: len(options.Namespaces) > 0}.New,
		DefaultTransform: cache.TransformStripManagedFields(),
	}
	if len(options.Namespaces) > 0 {
		options.Manager.Cache.DefaultNamespaces = map[string]cache.Config{}
		for _, namespace := range options.Namespaces {
			options.Manager.Cache.DefaultNamespaces[namespace] = cache.Config{}
		}
	}
	// Neither a call that hangs nor a first list of thousands of results may stop the operator.
	options.Manager.Controller.ReconciliationTimeout = 2 * time.Minute
	options.Manager.Controller.CacheSyncTimeout = 10 * time.Minute
	mgr, err := manager.New(config, options.Manager)
	if err != nil {
		return nil, err
	}

	recorder := mgr.GetEventRecorder("paydirt")
	jobs := &miningjob.Reconciler{
		Client: mgr.GetClient(), Live: mgr.GetAPIReader(), Recorder: recorder, Clock: options.Clock,
		Metrics: miningjob.NewMetrics(mgr.GetCache()), Miner: options.Miner,
	}
	schedules := &miningschedule.Reconciler{Client: mgr.GetClient(), Live: mgr.GetAPIReader(), Recorder: recorder, Clock: options.Clock, Abandon: jobs.Abandon}
	// Only the leader reports, or a sum over replicas would count each job twice.
	report := manager.RunnableFunc(func(context.Context) error {
		return errors.Join(options.Metrics.Register(jobs.Metrics), options.Metrics.Register(miningschedule.NewMetrics(mgr.GetCache())))
	})
	return mgr, errors.Join(jobs.SetUp(ctx, mgr), schedules.SetUp(mgr), mgr.Add(report))
}
