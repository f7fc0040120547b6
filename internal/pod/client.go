package pod

import (
	"context"
	"encoding/json"
	"time"

	"github.com/cenkalti/backoff/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner/fault"
)

const (
	requestTimeout = 15 * time.Second
	// startPatience is how long a pod tries to reach its MiningResult before any work is done.
	startPatience = 30 * time.Second
	// endPatience is how long it tries to hand in work that may have taken hours.
	endPatience = 5 * time.Minute
)

// A resultClient reaches the status of MiningResults by its known path, so that no discovery is needed.
type resultClient struct {
	rest      *rest.RESTClient
	namespace string
}

func newResultClient(config *rest.Config, namespace string) (*resultClient, error) {
	scheme := runtime.NewScheme()
	if err := v1alpha1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	config = rest.CopyConfig(config)
	config.APIPath, config.GroupVersion = "/apis", &v1alpha1.GroupVersion
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.UserAgent, config.Timeout = "paydirt-miner", requestTimeout
	config.QPS = -1 // The callers pace themselves.
	client, err := rest.RESTClientFor(config)
	return &resultClient{rest: client, namespace: namespace}, err
}

func (r *resultClient) status(request *rest.Request, name string) *rest.Request {
	return request.Namespace(r.namespace).Resource("miningresults").Name(name).SubResource("status")
}

func (r *resultClient) get(ctx context.Context, name string) (*v1alpha1.MiningResult, error) {
	found := &v1alpha1.MiningResult{}
	return found, r.status(r.rest.Get(), name).Do(ctx).Into(found)
}

// patch returns a request that writes status. Its nulls clear what an earlier write left, so that
// a digest is never paired with the border of other data.
func (r *resultClient) patch(name string, status v1alpha1.MiningResultStatus) *rest.Request {
	progress := status.Progress
	fields := map[string]any{"progress": map[string]any{
		"stage": progress.Stage, "percent": progress.Percent, "nodes": orNull(progress.Nodes), "border": orNull(progress.Border),
		"advice": orNull(progress.Advice),
	}}
	if status.Digest != "" {
		fields["digest"], fields["border"] = status.Digest, status.Border
	}
	if status.Usage != nil {
		fields["usage"] = status.Usage
	}
	if status.Payload != nil {
		fields["payload"] = status.Payload
	}
	body, _ := json.Marshal(map[string]any{"status": fields}) // Strings and numbers always encode.
	return r.status(r.rest.Patch(types.MergePatchType), name).Body(body)
}

func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// write does not have the object sent back, since that may hold the data set or the payload.
func (r *resultClient) write(ctx context.Context, name string, status v1alpha1.MiningResultStatus) error {
	const onlyMetadata = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
	return r.patch(name, status).SetHeader("Accept", onlyMetadata).Do(ctx).Error()
}

// announce makes the first write, so that a blocked path fails before any work. It returns the
// MiningResult and the size of the payload that etcd would take beside what is there.
func (r *resultClient) announce(ctx context.Context, name string, progress v1alpha1.Progress) (own *v1alpha1.MiningResult, room int, err error) {
	own = &v1alpha1.MiningResult{}
	err = retry(ctx, name, startPatience, func() error {
		answer := r.patch(name, v1alpha1.MiningResultStatus{Progress: &progress}).Do(ctx)
		stored, _ := answer.Raw()
		room = (protocol.MaxObject - len(stored)) / 4 * 3 // The payload is stored as base64.
		return answer.Into(own)
	})
	return own, room, err
}

// await returns a MiningResult, which the controller may be about to make again.
func (r *resultClient) await(ctx context.Context, name string) (found *v1alpha1.MiningResult, err error) {
	err = retry(ctx, name, startPatience, func() error {
		found, err = r.get(ctx, name)
		return err
	})
	return found, err
}

// deliver writes the payload, unless another pod with the same index has written one.
func (r *resultClient) deliver(ctx context.Context, name string, status v1alpha1.MiningResultStatus, payload []byte) error {
	status.Payload = payload
	return retry(ctx, name, endPatience, func() error {
		err := r.write(ctx, name, status)
		if !apierrors.IsInvalid(err) {
			return err
		}
		found, getErr := r.get(ctx, name)
		if getErr != nil || len(found.Status.Payload) > 0 {
			return getErr
		}
		return err
	})
}

// retry repeats a request through every error but those that the request itself causes.
func retry(ctx context.Context, name string, patience time.Duration, request func() error) error {
	// The first pauses are short: a new Role takes a moment to reach the authorizer.
	pauses := &backoff.ExponentialBackOff{InitialInterval: 20 * time.Millisecond, Multiplier: 1.2, MaxInterval: 10 * time.Second}
	_, err := backoff.Retry(ctx, func() (none struct{}, err error) {
		switch err = request(); {
		case apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err):
			err = backoff.Permanent(fault.Internal.Errorf("the API server refuses what the pod writes to the MiningResult %s: %w", name, err))
		case err != nil:
			err = protocol.ResultUnreachable.Errorf("the pod cannot use the MiningResult %s: %w; "+
				"check that network policies let miner pods reach the API server", name, err)
		}
		return none, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(patience))
	return err
}
