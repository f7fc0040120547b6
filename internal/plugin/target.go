package plugin

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner/fault"
)

// open connects to the cluster and finds what an argument names.
func (p *plugin) open(ctx context.Context, argument string) (*cluster, client.Object, error) {
	c, err := p.connect()
	if err != nil {
		return nil, nil, err
	}
	target, err := c.find(ctx, argument)
	return c, target, err
}

// find returns the MiningJob or MiningSchedule that NAME or KIND/NAME stands for.
func (c *cluster) find(ctx context.Context, argument string) (client.Object, error) {
	candidates, wanted := []client.Object{&v1alpha1.MiningJob{}, &v1alpha1.MiningSchedule{}}, "MiningJob or MiningSchedule"
	name := argument
	if kind, rest, ok := strings.Cut(argument, "/"); ok {
		switch name = rest; strings.TrimSuffix(strings.ToLower(kind), "."+v1alpha1.GroupVersion.Group) {
		case "miningjob", "miningjobs", "job", "mj":
			candidates, wanted = candidates[:1], "MiningJob"
		case "miningschedule", "miningschedules", "schedule", "msched":
			candidates, wanted = candidates[1:], "MiningSchedule"
		default:
			return nil, fault.InvalidSpec.Errorf("%q is neither miningjob/NAME nor miningschedule/NAME", argument)
		}
	}
	for _, candidate := range candidates {
		switch err := c.get(ctx, name, candidate); {
		case meta.IsNoMatchError(err):
			return nil, errors.New("this cluster has no MiningJobs: install Paydirt, or check --context")
		case !apierrors.IsNotFound(err):
			return candidate, err
		}
	}
	return nil, fmt.Errorf("there is no %s %q in the namespace %q", wanted, name, c.namespace)
}

func (c *cluster) get(ctx context.Context, name string, into client.Object) error {
	return c.Get(ctx, client.ObjectKey{Namespace: c.namespace, Name: name}, into)
}

func (c *cluster) job(ctx context.Context, name string) (*v1alpha1.MiningJob, error) {
	job := &v1alpha1.MiningJob{}
	return job, c.get(ctx, name, job)
}

func (c *cluster) schedule(ctx context.Context, name string) (*v1alpha1.MiningSchedule, error) {
	schedule := &v1alpha1.MiningSchedule{}
	return schedule, c.get(ctx, name, schedule)
}

// nameOf returns KIND/NAME, as an argument would give it.
func nameOf(object client.Object) string {
	if _, ok := object.(*v1alpha1.MiningSchedule); ok {
		return "miningschedule/" + object.GetName()
	}
	return "miningjob/" + object.GetName()
}
